# The game's own words, in Fluent. Each other language has the same keys in its own folder.

greeting = Welcome! Find your way to the goal.
level-objective = Follow the lane to the gate
