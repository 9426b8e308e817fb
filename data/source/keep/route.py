"""What the player does, from the meadow to the captain."""

import json

from castle import GATE_Z, KEEP_Z, LEVER_DOOR_X, LEVER_DOOR_Z, PORTCULLIS_Z, TERRACE
from finishes import ACCENT
from materials import ROOF
from palette import BARK, DARK_STONE, WOOD
from piece import FOOT, Piece
from stage import box, model, place, prefab, shot, stand_in, unseen

# From the middle of the lift's 3 m deck to its shaft.
SHAFT = 1.55
LIFT_Z = KEEP_Z - SHAFT
# A little less than the gate's slide, so that it sinks out of sight.
CAGE = 2.95

TALK = [
    {"speaker": "Guard", "text": "Halt. The gate is locked, and I guard the key.", "shot": "GuardShot"},
    {"speaker": "You", "text": "May I see it?"},
    {"speaker": "Guard", "text": "I left it by the well. I guard it from here.", "shot": "KeyShot"},
    {"speaker": "Guard", "text": "Mind the garrison. They died, but they won't retire.", "shot": "GuardShot"},
]


def gate(leaf: Piece) -> None:
    """It lies on the hinge's outer side, so that it swings clear of the jamb."""
    leaf.block(BARK, (0.01, 2.99), (0.02, 3.19), (-0.1, -0.04))
    for plank in range(8):
        leaf.block(WOOD, (0.378 * plank, 0.378 * plank + 0.354), (0, 3.2), (-0.13, -0.01))
    for y in 0.5, 2.55:
        strap = [(0.02, y), (2.6, y), (2.8, y + 0.09), (2.6, y + 0.18), (0.02, y + 0.18)]
        leaf.panel(DARK_STONE, strap, (-0.16, 0.02))
    leaf.block(ACCENT, (2.4, 2.8), (1.1, 1.6), (-0.17, 0.03))
    leaf.panel(DARK_STONE, [(2.54, 1.2), (2.66, 1.2), (2.62, 1.38), (2.6, 1.52), (2.58, 1.38)], (-0.19, 0.05))


def bars(grille: Piece, height: float, count: int) -> None:
    """Three metres wide, across Z."""
    for i in range(count):
        x = -1.4 + 2.8 * i / (count - 1)
        grille.block(DARK_STONE, (x - 0.04, x + 0.04), (0, height - 0.02), (-0.04, 0.04))
    for y in 0.4, 1.55, height - 0.12:
        grille.block(DARK_STONE, (-1.5, 1.5), (y, y + 0.12), (-0.06, 0.06))


def portcullis(grille: Piece) -> None:
    bars(grille, 3.1, 9)
    for y in 0.97, 2.25:
        grille.block(DARK_STONE, (-1.5, 1.5), (y, y + 0.12), (-0.06, 0.06))


def lift_gate(grille: Piece) -> None:
    bars(grille, CAGE, 9)
    grille.panel(ACCENT, [(0, 1.3), (0.3, 1.61), (0, 1.92), (-0.3, 1.61)], (-0.09, 0.09))


def lift(deck: Piece) -> None:
    deck.block(WOOD, (-1.3, 1.3), (-0.05, 0.05), (-1.3, 1.3))
    for turn in range(0, 360, 90):
        with deck.placed(turn=turn):
            deck.block(ACCENT, (-1.5, 1.3), (-0.05, 0.05), (1.3, 1.5))


def lift_shaft(frame: Piece) -> None:
    top, outer = TERRACE + 3.4, SHAFT + 0.28
    for side in (-1, 1):
        x = (side * SHAFT, side * outer)
        for z in (-outer, -SHAFT), (SHAFT - 0.28, SHAFT):
            frame.block(BARK, x, (FOOT, top), z)
        for y in CAGE, TERRACE - 0.25, TERRACE + 0.9, top - 0.25:
            frame.block(BARK, x, (y, y + 0.2), (-SHAFT, SHAFT - 0.28))
        with frame.placed((side * (SHAFT + 0.14), 0, -0.1), turn=90):
            bars(frame, CAGE, 7)
    for y in TERRACE - 0.25, TERRACE + 0.9, top - 0.25:
        frame.block(BARK, (-SHAFT, SHAFT), (y, y + 0.2), (-outer, -SHAFT))
    frame.lathe(ROOF, "y", [(top, 3.1), (top + 0.1, 3.1), (top + 1.7, 0)], (0, 0, -0.14), sides=4)


def lift_bracing(frame: Piece) -> None:
    """Apart from the shaft, because solid braces would be ramps to the terrace."""
    for side in (-1, 1):
        with frame.placed((side * (SHAFT + 0.14), 0, -0.14), turn=90):
            frame.strut(WOOD, (-1.45, CAGE + 0.15), (1.45, TERRACE - 0.2), 0.16, (-0.08, 0))
            frame.strut(WOOD, (1.45, CAGE + 0.15), (-1.45, TERRACE - 0.2), 0.16, (0, 0.08))


def meadow() -> None:
    prefab("Start", "player", (0, 0, -29))
    prefab("Challenge", "challenge", (0, 0, -31), properties={"Challenge.objective": "Defeat the captain of the keep."})
    prefab("Welcome", "sign", (-2.8, 0, -25), 160, {"Sign.text": "The Keep"})
    talk = {"Conversation.lines": json.dumps(TALK), "Conversation.targets": "Key"}
    prefab("Guard", "guard", (2.4, 0, -21), 197, talk)
    # From one side, so that the player who is talking does not hide the guard.
    shot("GuardShot", (3.5, 1.6, -22.9), (2.3, 1.45, -21), 40, {"CameraShot.priority": 1})
    shot("KeyShot", (-5, 2, -23.4), (-9.3, 0.95, -19.2), 42, {"CameraShot.priority": 1})
    prefab("Key", "key", (-8.5, 0, -20.2), properties={"Pickup.item": "Gate key"})
    lock = {"Door.key": "Gate key", "Door.swing": 100, "Usable.prompt": "Open", "Usable.reach": 4}
    leaf = place("Gate", model(gate), (-1.5, 0, GATE_Z), properties=lock)
    stand_in(leaf, (0, 3), (0, 3.2), (-0.14, 0))


def courtyard() -> None:
    prefab("GateCheckpoint", "checkpoint", (0, 0, -7.5))
    prefab("Crate", "crate", (5, 0, -3.5))
    prefab("SpareCrate", "crate", (7.5, 0, -1), 25)
    prefab("Plate", "plate", (-9, 0, -3.5), properties={"Switch.targets": "Portcullis, PortcullisShot"})
    prefab("PlateSign", "sign", (-11.2, 0, -3.5), 90, {"Sign.text": "Leave a weight"})
    slide = {"Door.slide": "[0, 3, 0]", "Door.swing": 0, "Door.time": 0.8}
    grille = place("Portcullis", model(portcullis), (0, 0, PORTCULLIS_Z), properties=slide)
    stand_in(grille, (-1.5, 1.5), (0, 3.1), (-0.08, 0.08))
    once = {"CameraShot.duration": 2, "CameraShot.once": 1}
    shot("PortcullisShot", (-2.6, 1.7, -1.2), (0, 2.4, PORTCULLIS_Z), 45, once)


def ward() -> None:
    prefab("WardCheckpoint", "checkpoint", (0, 0, 9.2))
    prefab("Ammunition", "ammunition", (-4, 0, 9.4))
    prefab("Health", "health", (4, 0, 9.4))
    trap = {"Switch.targets": "Horde", "Switch.mode": "Once", "Switch.players_only": 1}
    unseen(place("Ambush-sensor", box("Ambush", (-9, 9), (-2, 2), (-0.5, 0.5)), (0, 2, 11.25), properties=trap))
    spawner = {
        "Spawner.prefab": "zombie",
        "Spawner.count": 4,
        "Spawner.starts_at_once": 1,
        "Spawner.targets": "LeverDoor",
    }
    horde = place("Horde", None, (0, 0, 20), properties=spawner)
    for i, at in enumerate(((-7.2, 0, 3.5), (7.2, 0, 3), (-4.5, 0, 3.5)), 1):
        place(f"HordePoint{i}", None, at, 180, parent=horde)
    prefab("LeverDoor", "door", (LEVER_DOOR_X, 0, LEVER_DOOR_Z))
    pull = {"Switch.targets": "Lift, LiftGate, LiftShot", "Switch.mode": "Once"}
    prefab("Lever", "lever", (LEVER_DOOR_X, 0, 29.8), 180, pull)
    # Far from the lift, whose bars could be jumped from its top.
    prefab("WardSign", "sign", (8, 0, 20), 225, {"Sign.text": "Clear the ward"})


def ascent() -> None:
    ride = {
        "MovingPlatform.stops": json.dumps([{"offset": [0, 6, 0]}]),
        "MovingPlatform.speed": 2,
        "MovingPlatform.wait_time": 3,
    }
    place("Lift", model(lift), (0, 0, LIFT_Z), properties=ride)
    place("LiftShaft", model(lift_shaft), (0, 0, LIFT_Z))
    place("LiftBracing-nocol", model(lift_bracing), (0, 0, LIFT_Z))
    slide = {"Door.slide": "[0, -3, 0]", "Door.swing": 0}
    grille = place("LiftGate", model(lift_gate), (0, 0, LIFT_Z - SHAFT - 0.14), properties=slide)
    stand_in(grille, (-1.5, 1.5), (0, CAGE), (-0.08, 0.08))
    hold = {"CameraShot.duration": 3, "CameraShot.holds_input": 1}
    shot("LiftShot", (4.5, 2, 13), (0, 3.6, 23), 55, hold)
    prefab("Armoury", "rig_pad", (-3.6, 0, 20.5), properties={"RigPad.rig": "duelist"})
    prefab("ArmourySign", "sign", (-5.4, 0, 21.4), 150, {"Sign.text": "Take up the sword"})


def terrace() -> None:
    prefab("TerraceCheckpoint", "checkpoint", (0, TERRACE, 26.6))
    prefab("TerraceHealth", "health", (3.4, TERRACE, 26.6))
    # Deaf to the ward, so that they wait for whoever comes up.
    on_watch = {"Senses.hearing_range": 0, "Senses.sight_range": 8, "Swordsman.circle_distance": 2.8}
    prefab("LeftSwordsman", "swordsman", (2.6, TERRACE, 31), 200, on_watch)
    prefab("RightSwordsman", "swordsman", (-2.2, TERRACE, 31), 160, on_watch)
    prefab("Captain", "captain", (0.2, TERRACE, 32.8), 180, on_watch | {"Goal.sound": ""})


def build() -> None:
    meadow()
    courtyard()
    ward()
    ascent()
    terrace()
