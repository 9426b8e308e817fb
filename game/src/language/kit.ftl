# The kit's own words. To change one, give its key in another file of this folder.

language-name = English

## Menus

menu-title = Title screen
menu-title-question = What has not been saved will be lost. Go to the title screen?
menu-paused = Paused
menu-of-player = { $page }: player { $player }
menu-new-game = New game
menu-continue = Continue
menu-resume = Resume
menu-restart = Restart level
menu-levels = Levels
menu-save = Save
menu-load = Load
menu-delete = Delete a save
menu-online = Play online
menu-play-alone = Play alone
menu-leave-seat = Leave the game
menu-settings = Settings
menu-controls = Controls
menu-credits = Credits
menu-quit = Quit
menu-back = Back
menu-on = On
menu-off = Off
menu-question = Are you sure?
menu-yes = Yes
menu-no = No
game-credits =
    Player kit: Surefoot
    Engine: Fyrox

help-choose = { $choose }  Choose
help-browse = { $choose }  Choose     { $back }  Back
help-touch = Tap to choose. Swipe to scroll.
help-rebind = Press a key or button for { $action }     { $cancel }  Cancel
help-rebind-touch = Press a key or button for { $action }, or tap to cancel
help-type = Type it     { $choose }  Done     { $back }  Cancel
help-type-pad = { $letter }  Letter     { $add }  Add     { $erase }  Erase     { $choose }  Done     { $back }  Cancel

## Saved games

slot-checkpoint = Checkpoint
slot-earlier = Earlier game
slot-own = Slot { $name }
slot-empty = Empty
slot-details = { $level }  ·  { $played }  ·  { $day } { $month ->
        [1] Jan
        [2] Feb
        [3] Mar
        [4] Apr
        [5] May
        [6] Jun
        [7] Jul
        [8] Aug
        [9] Sep
        [10] Oct
        [11] Nov
       *[12] Dec
    } { $year }, { $time }
slot-replace-question = { $slot } holds a saved game. Replace it?
slot-delete-question = Delete { $slot } for good?

## Settings

setting-language = Language
setting-mouse = Mouse sensitivity
setting-stick = Stick sensitivity
setting-invert = Invert look
setting-field-of-view = Field of view
setting-master-volume = Master volume
setting-effects-volume = Effects volume
setting-graphics = Graphics
setting-low = Low
setting-medium = Medium
setting-high = High
setting-full-screen = Full screen
setting-vertical-sync = Vertical sync (from the next start)
setting-text-size = Size of text
setting-camera-shake = Camera shake
setting-aim-assist = Aim assist
setting-rumble = Rumble
setting-usual = Default
setting-hold = Hold
setting-toggle = Toggle
setting-hints = Control hints
setting-on-screen = On-screen controls
controls-press = Press a key or button
controls-conflict = { $controls }  (also { $actions })
controls-reset = Restore the defaults

## Actions

action-forward = Forward
action-back = Back
action-left = Left
action-right = Right
action-jump = Jump
action-run = Run
action-crouch = Crouch
action-roll = Roll
action-fire = Fire
action-aim = Aim
action-reload = Reload
action-light = Light
action-interact = Interact
action-slot1 = Slot 1
action-slot2 = Slot 2
action-slot3 = Slot 3
action-slot4 = Slot 4
action-slot5 = Slot 5
action-slot6 = Slot 6
action-slot7 = Slot 7
action-slot8 = Slot 8
action-slot9 = Slot 9
action-next-weapon = Next weapon
action-previous-weapon = Previous weapon
action-drop-weapon = Drop weapon
action-swap-shoulder = Swap shoulder
action-map = Map
action-menu = Menu
action-scoreboard = Scoreboard
action-chat = Chat
action-lock-on = Lock on
action-debug-kill = Debug kill
action-debug-overlay = Debug overlay

## On-screen buttons whose actions' names are too long for them

touch-interact = Use
touch-next-weapon = Weapon
touch-swap-shoulder = Side
touch-scoreboard = Scores
touch-guard = Guard

## Keys. One that is left out has the name that the settings file gives it.

key-unbound = Unbound
key-space = Space
key-enter = Enter
key-escape = Esc
key-tab = Tab
key-shift-left = Left Shift
key-shift-right = Right Shift
key-control-left = Left Ctrl
key-control-right = Right Ctrl
key-alt-left = Left Alt
key-alt-right = Right Alt
key-arrow-up = Up Arrow
key-arrow-down = Down Arrow
key-arrow-left = Left Arrow
key-arrow-right = Right Arrow
key-wheel-up = Wheel Up
key-wheel-down = Wheel Down
key-mouse-back = Mouse Back
key-mouse-forward = Mouse Forward
prompt-key = [{ $key }]
prompt-touch = Tap { $button }:

## The HUD

hint-move = Move
hint-fly = Jump; hold to fly
hint-air-jump = Jump; again in the air
hint-slide = Crouch; at speed, slide
hint-attack = Attack
hint-heavy-attack = Attack; hold for a heavy one
hint-fine-sight = Fine sight
hint-guard = Guard; in time, parry
hint-headlight = Headlight
hint-free-cursor = Free the cursor
hud-click = Click to play
hud-loading = Loading…
hud-items = { $item } × { $count }
hud-talk-next = Next    Hold to skip

notice-goal = Goal reached
notice-joined = Player { $player } has joined
notice-needs = Needs: { $item }
notice-saved = Saved
notice-not-saved = Not saved: { $cause }
notice-not-loaded = Not loaded: { $cause }
notice-not-deleted = Not deleted: { $cause }
notice-recording = Not loaded: a recording cannot hold a saved game
notice-no-scene = { $file } could not be opened
notice-no-level = The level could not be opened

## Challenges and deathmatches

challenge-won = Level complete
challenge-lost = Defeated
challenge-again = Play again
challenge-waiting = Waiting for the host
challenge-wave = Wave { $count } of { $total }
challenge-left = { $count } left
challenge-goals = { $count } of { $total }
challenge-score = Score { $count }

deathmatch-kills = { $kills ->
        [one] 1 kill
       *[other] { $kills } kills
    }
deathmatch-first-to = Round { $round }: first to { deathmatch-kills }
deathmatch-most = Round { $round }: most kills
deathmatch-rank = { $rank }. { $name }
deathmatch-own-rank = { $rank }. { $name } (you)
deathmatch-kill = { $killer } killed { $victim }
deathmatch-death = { $victim } died
deathmatch-winner = { $name } wins
deathmatch-draw = A draw
deathmatch-next = Next round in { $seconds }
team-blue = Blue
team-red = Red
team-yellow = Yellow
team-green = Green
team-purple = Purple
team-white = White

## Online play

online-name = Your name
online-host = Host a game
online-join = Join a game
online-start-hosting = Start hosting
online-stop-hosting = Stop hosting
online-who = Who can join
online-invited = Invited
online-anyone = Anyone
online-address = Address
online-type-it = Choose to type it
online-password = Password
online-made-for-you = Made for you
online-none = None
online-open-to-all = None: anyone can join
online-public = Public
online-join-now = Join
online-nearby = On this network:
online-looking = Looking…
online-joining = Joining…
online-waiting = Waiting for the others…
online-leave = Leave
online-connection = Connection
online-link = { $milliseconds } ms round trip, { $percent }% loss
online-is-host = Host
online-you = You   { $link }
online-removable = { $link }   Remove
online-remove-question = Remove { $name } from the game?
chat-line = { $name }: { $text }
chat-draft = Say: { $text }
chat-joined = { $name } joined
chat-back = { $name } is back
chat-left = { $name } left
scores-name = Name
scores-kills = Kills
scores-deaths = Deaths
scores-ping = Ping

## The web page

page-play = Click to play
page-tap = Tap to play
page-no-webgl = This game needs WebGL 2, which this browser lacks or has turned off.
page-no-file = { $file } could not be loaded ({ $cause }). Reload the page to try again.
page-no-connection = no connection
page-no-start = The game could not start: { $cause }
page-stopped = The game has stopped. Reload the page to play again. ({ $cause })
page-no-graphics = The browser has stopped the game's graphics. Reload the page.
