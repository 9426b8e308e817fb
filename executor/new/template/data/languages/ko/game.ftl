# This Korean is model-written and has not been reviewed by a native speaker.
# The game's own words in Korean, under the keys of en/game.ftl.

greeting = 환영합니다! 목표 지점을 찾아가세요.
level-objective = 길을 따라 문까지 가세요

# Plain English words are translated by a key made of them. This is for "Level", the level's name.
level = 레벨
