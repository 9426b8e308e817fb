"""Guns point along +Z from the middle of the right fist."""

from finishes import ACCENT, FRAME, RUBBER, SHELL, STEEL, Finish
from prop import Pair, Prop

BORE_HEIGHT = 9.0
FORE_GRIP = (0, 4, 26)
# Keeps the front post's tip just clear of the sight line.
POST_CLEARANCE = 0.05


def grip_and_trigger(gun: Prop, magazine: Prop | None = None) -> None:
    """The base plate belongs to the magazine, if the grip holds one."""
    gun.plate(RUBBER, [(-4.4, -5.2), (0.6, -5.8), (2.2, 0), (3.4, 4.6), (-3.6, 4.6), (-1.8, 2.4)], 3.2, 0.7)
    (magazine or gun).plate(ACCENT, [(-4.8, -6), (0.8, -6.7), (1, -5.5), (-4.5, -4.8)], 3.5, 0.25)
    guard = [(1.8, 0.2), (7.2, 0.2), (8.6, 1.6), (8.6, 4.6), (8, 4.6), (8, 1.9), (6.9, 0.8), (1.8, 0.8)]
    gun.plate(FRAME, guard, 1.3)
    gun.plate(ACCENT, [(4.2, 4.6), (4.2, 2.8), (5.3, 1.4), (5.6, 1.6), (5, 2.9), (5.3, 4.6)], 0.7)


def muzzle(gun: Prop, finish: Finish, z: Pair, radius: float, bore: float, height: float = BORE_HEIGHT) -> None:
    start, end = z
    edge = radius * 0.18
    wall = [(start, radius - edge), (start + edge, radius), (end - edge, radius), (end, radius - edge)]
    gun.lathe(finish, "z", wall + [(end, bore), (end - 0.6, bore)], (0, height, 0))
    gun.rod(RUBBER, "z", (end - 0.7, end - 0.5), bore, (0, height, 0))
    gun.markers["Muzzle"] = (0, height, end)


def ring_sight(gun: Prop, z: float, deck: float, height: float, radius: float) -> None:
    rim = radius + 0.28
    wall = [(-0.4, radius), (-0.4, rim - 0.1), (-0.25, rim), (0.4, rim), (0.4, radius)]
    gun.lathe(FRAME, "z", wall, (0, height, z), sides=20, hollow=True)
    top = height - radius - 0.08
    gun.panel(
        FRAME,
        [(-1.4, deck), (1.4, deck), (1.4, deck + 0.6), (0.5, top), (-0.5, top), (-1.4, deck + 0.6)],
        (z - 0.9, z + 1.2),
        0.15,
    )
    gun.markers["Sight"] = (0, height, z)


def front_post(gun: Prop, z: float, deck: float, height: float) -> None:
    shoulder = height - 1.2
    gun.plate(FRAME, [(z - 3.2, deck), (z + 1.2, deck), (z + 0.8, shoulder), (z - 0.9, shoulder)], 1.3, 0.2)
    gun.box(ACCENT, (z - 0.4, z + 0.4), (shoulder - 0.1, height - POST_CLEARANCE), 0.4)


def slots(gun: Prop, finish: Finish, starts: list[float], length: float, y: Pair, width: float, lean: float) -> None:
    """Slanted inlays that show on both flanks of a slightly narrower part."""
    for z in starts:
        gun.plate(finish, [(z, y[0]), (z + length, y[0]), (z + length + lean, y[1]), (z + lean, y[1])], width)


def rifle(gun: Prop) -> None:
    grip_and_trigger(gun)
    # Receiver
    gun.plate(
        FRAME,
        [(-7, 6.6), (-4.4, 4.2), (8.4, 4.2), (9, 2), (16.6, 2.8), (17.4, 5.4), (22, 6.4), (22, 11.6), (-7, 10.2)],
        4.2,
        0.4,
    )
    gun.plate(SHELL, [(-7.8, 8), (2, 8), (4, 6.8), (16, 6.8), (20, 12.6), (-5, 12.6), (-7.8, 10.8)], 5.4, 0.8)
    gun.box(RUBBER, (4.5, 15), (10.1, 10.9), 5.5)
    gun.box(STEEL, (12.6, 14.2), (9.9, 11.1), 2, 0.25, x=3.4)
    slots(gun, ACCENT, [-4.6, -2.6], 1.2, (9.2, 11.2), 5.5, 1.3)
    gun.rod(STEEL, "x", (-2.35, 2.35), 0.65, (0, 6.1, -1), sides=8)
    gun.plate(ACCENT, [(-1, 5.8), (1.5, 5.3), (1.6, 5.8), (-0.9, 6.4)], 4.9)
    # Magazine
    magazine = gun.part("Magazine", (0, -6.5, 14.8))
    magazine.plate(RUBBER, [(9.6, 3), (16, 3), (16.6, -2.4), (18.6, -7.6), (12.6, -9.8), (10.3, -3.6)], 2.8, 0.35)
    magazine.plate(ACCENT, [(12.4, -10.8), (19.3, -8.3), (18.7, -6.8), (11.9, -9.3)], 3.3, 0.3)
    for z in (11.3, 13.8):
        rib = [(z, 1.2), (z + 1, 1.3), (z + 1.6, -3), (z + 3, -6.8), (z + 2.1, -7.2), (z + 0.6, -3.3)]
        magazine.plate(FRAME, rib, 3.05)
    # Stock
    gun.rod(FRAME, "z", (-14, -6), 1.7, (0, 9, 0))
    gun.plate(
        SHELL, [(-22.4, 11.6), (-12, 11.6), (-10.4, 10), (-10.4, 6.8), (-15.5, 5.8), (-20, 0.4), (-22.4, 0.4)], 4.4, 0.7
    )
    gun.plate(FRAME, [(-20.6, 6.6), (-17, 6.6), (-20.6, 2.6)], 4.55)
    gun.box(FRAME, (-20.5, -13), (10.3, 11.95), 4.7, 0.6)
    gun.box(RUBBER, (-24, -22), (-0.2, 12), 4.7, 0.6)
    # Hand guard
    gun.plate(ACCENT, [(16.2, 6.5), (18.4, 6.5), (22.2, 12.3), (20, 12.3)], 4.7, 0.4)
    gun.plate(SHELL, [(17.6, 6.2), (42, 6.2), (46.5, 9), (46.5, 11), (44.6, 12.6), (22, 12.6)], 5.2, 0.8)
    slots(gun, RUBBER, [24.5, 29, 33.5, 38], 3.2, (9.5, 10.9), 5.3, 0.9)
    gun.plate(RUBBER, [(19.5, 7.6), (20.5, 4.9), (31.5, 4.9), (33.6, 3), (35, 3), (36.6, 7.6)], 5.5, 0.6)
    # Rail and barrel
    gun.box(FRAME, (-3.6, 44), (12.4, 13.1), 2)
    for z in range(3, 38, 3):
        gun.box(FRAME, (z, z + 1.6), (13, 13.5), 2.3)
    gun.rod(STEEL, "z", (45, 56), 1.05, (0, BORE_HEIGHT, 0))
    gun.rod(FRAME, "z", (45, 48.5), 1.55, (0, BORE_HEIGHT, 0), 0.3)
    muzzle(gun, FRAME, (54.5, 61), 1.65, 0.75)
    slots(gun, RUBBER, [56, 58], 1, (8.45, 9.55), 3.3, 0.3)

    ring_sight(gun, -1, 13, 16, 1.2)
    front_post(gun, 42.5, 13, 16)
    gun.markers["OffHand"] = FORE_GRIP


def shotgun(gun: Prop) -> None:
    grip_and_trigger(gun)
    # Receiver
    gun.plate(FRAME, [(-7, 6), (-4.4, 4.2), (9, 4.2), (10, 3.4), (17.5, 3.4), (17.5, 11), (-7, 8.6)], 4.6, 0.45)
    gun.plate(SHELL, [(-7.4, 6.4), (12.5, 5.6), (18.2, 8), (18.2, 12), (-2.6, 12), (-7.4, 9.8)], 5.8, 0.9)
    slots(gun, ACCENT, [-4.4], 1.6, (7.6, 9.9), 5.9, 1.5)
    gun.box(RUBBER, (5, 13), (8.4, 10.4), 0.4, x=-2.8)
    # The loading port, and a shell hidden above it
    gun.box(RUBBER, (10.6, 16.9), (3.36, 3.5), 2.4)
    shell = gun.part("Magazine", (0, 4.2, 12.5))
    shell.rod(ACCENT, "z", (12, 16.6), 0.95, (0, 4.7, 0), sides=8)
    shell.lathe(STEEL, "z", [(10.9, 1.1), (11.2, 1.1), (11.2, 0.98), (12, 0.98)], (0, 4.7, 0), sides=8)
    # Spare shells, on the side the player sees
    for z in (3.2, 5.5, 7.8, 10.1):
        gun.rod(ACCENT, "y", (5.4, 10), 0.95, (3.7, 0, z), sides=8)
        gun.lathe(STEEL, "y", [(10, 0.98), (10.8, 0.98), (10.8, 1.1), (11.1, 1.1)], (3.7, 0, z), sides=8)
    gun.box(RUBBER, (1.7, 11.6), (6.9, 9.1), 2.4, 0.3, x=3.7)
    # Stock
    gun.plate(
        SHELL,
        [(-7.7, 9.4), (-14, 10.6), (-22.2, 10.6), (-22.2, -1.4), (-19.6, -1.4), (-12, 4.4), (-7.7, 5.8)],
        4.5,
        0.75,
    )
    gun.box(FRAME, (-9, -6), (6.4, 8.7), 3.4)
    gun.plate(FRAME, [(-19.8, 6.6), (-12.6, 6.6), (-19.8, 1.4)], 4.65)
    gun.box(ACCENT, (-22.5, -21.3), (-1.6, 10.8), 4.7, 0.3)
    gun.box(RUBBER, (-24, -22.3), (-1.8, 11), 4.9, 0.55)
    # Barrel, heat shield and magazine tube
    gun.rod(FRAME, "z", (17, 56), 1.45, (0, BORE_HEIGHT, 0))
    gun.plate(SHELL, [(18.6, 8.9), (44, 8.9), (47.5, 10.2), (46.5, 11.6), (18.6, 11.6)], 4.2, 0.6)
    slots(gun, RUBBER, [21 + 3.2 * i for i in range(7)], 1.7, (9.7, 10.8), 4.3, 0.7)
    gun.box(FRAME, (3, 17), (11.8, 12.4), 1.6, 0.2)
    gun.rod(STEEL, "z", (17, 52), 1.2, (0, 6.1, 0))
    gun.rod(ACCENT, "z", (51.5, 54), 1.45, (0, 6.1, 0), 0.35)
    gun.box(FRAME, (48.4, 50.8), (4.4, 10.9), 3.5, 0.7)
    muzzle(gun, FRAME, (55, 61), 1.95, 1.2)
    # Pump
    gun.plate(RUBBER, [(19.4, 4.6), (35.5, 4.6), (36.5, 3.6), (38, 3.6), (39, 8.5), (19.4, 8.5)], 5.2, 0.7)
    for z in (21, 23.8, 26.6, 29.4, 32.2):
        gun.box(FRAME, (z, z + 1.4), (4.3, 8), 5.7, 0.4)

    ring_sight(gun, 0, 11.8, 14.6, 1.35)
    front_post(gun, 58.6, 10.6, 14.6)
    gun.markers["OffHand"] = FORE_GRIP


def pistol(gun: Prop) -> None:
    bore_height, deck, sight_height = 6.4, 8.0, 9.0
    # Hidden in the grip, and more upright than it, because it is drawn straight down.
    magazine = gun.part("Magazine", (0, -5.7, -1.9))
    magazine.plate(STEEL, [(-3.3, -5.4), (-0.1, -5.8), (1.3, 3), (-1.4, 3)], 2, 0.2)
    magazine.lathe(ACCENT, "z", [(-1.2, 0.45), (0.5, 0.45), (1.2, 0.15)], (0, 3.3, 0), sides=8)
    grip_and_trigger(gun, magazine)
    # Frame
    gun.plate(
        FRAME,
        [(-5, 4.9), (-4.6, 3.9), (-1.8, 3.3), (3, 3.3), (3.6, 3.9), (8, 3.9), (8.6, 2.9), (14.4, 2.9), (15.6, 4.9)],
        3.3,
        0.3,
    )
    gun.plate(FRAME, [(-3.1, -4), (-0.2, -4.4), (1.5, 2.2), (-0.9, 2.2)], 3.6, 0.25)
    gun.box(STEEL, (0.4, 3), (4.05, 4.6), 0.5, 0.12, x=1.75)
    slots(gun, RUBBER, [9.8, 11.3, 12.8], 0.7, (3.35, 4.2), 3.36, 0)
    # Slide
    gun.plate(SHELL, [(-4.2, 4.8), (15.4, 4.8), (16.2, 5.6), (15.8, deck), (-3.2, deck), (-4.2, 6.9)], 3.3, 0.5)
    slots(gun, FRAME, [-2.8, -1.8, -0.8, 0.2], 0.45, (5.5, 7.3), 3.38, 0.6)
    slots(gun, ACCENT, [10.6], 2.2, (5.5, 7.3), 3.38, 0.6)
    slots(gun, ACCENT, [13.3], 0.6, (5.5, 7.3), 3.38, 0.6)
    gun.box(STEEL, (3.6, 7.4), (6.7, deck + 0.06), 2.2, 0.3, x=-0.6)
    gun.box(FRAME, (-4.45, -4), (5.2, 6.6), 1.6, 0.15)
    muzzle(gun, STEEL, (15, 17), 0.9, 0.5, bore_height)
    # Sights
    half_notch = [(0.36, deck + 0.3), (0.36, sight_height), (0.9, sight_height), (1.15, deck - 0.1)]
    gun.panel(RUBBER, half_notch + [(-x, y) for x, y in reversed(half_notch)], (-2.7, -1.5), 0.06)
    for x in (-0.67, 0.67):
        gun.rod(SHELL, "z", (-2.74, -2.6), 0.14, (x, sight_height - 0.32, 0), sides=8)
    tip = sight_height - POST_CLEARANCE
    gun.plate(ACCENT, [(13.6, deck - 0.1), (15.2, deck - 0.1), (14.8, tip), (13.9, tip)], 0.45, 0.06)
    gun.markers["Sight"] = (0, sight_height, -2.1)
    gun.markers["OffHand"] = (2.5, -2.5, 1)
