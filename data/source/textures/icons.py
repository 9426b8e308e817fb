"""The HUD's icons. Weapons point right."""

import numpy as np

from stencil import Stencil

WEAPON_WIDTH = 160


def health() -> np.ndarray:
    icon = Stencil()
    icon.box((7, 57), (23, 41), 3)
    icon.box((23, 41), (7, 57), 3)
    return icon.outlined()


def battery() -> np.ndarray:
    icon = Stencil()
    icon.box((16, 48), (11, 59), 4)
    icon.box((25, 39), (5, 13), 2)
    icon.polygon((37, 17), (23, 38), (31, 38), (27, 53), (41, 32), (33, 32), cut=True)
    return icon.outlined()


def breath() -> np.ndarray:
    icon = Stencil()
    for x, y, radius in (24, 40, 18), (47, 17, 10), (24, 10, 5.5):
        icon.disc(x, y, radius)
    icon.line(3, (13, 41), (14, 36), (17, 32), (22, 29.5), cut=True)
    return icon.outlined()


def stamina() -> np.ndarray:
    """A runner, since the battery has the bolt."""
    icon = Stencil()
    icon.disc(43, 11, 6.5)
    icon.line(10, (37, 23), (29, 37))
    arms = [(13, 28), (21, 19), (36, 21), (44, 32), (55, 27)]
    legs = [(8, 50), (21, 50), (28, 37), (41, 44), (37, 56)]
    for limbs, width in (arms, 6), (legs, 7):
        icon.line(width, *limbs)
        for end in limbs[0], limbs[-1]:
            icon.disc(*end, width / 2 - 0.2)
    return icon.outlined()


def ammunition() -> np.ndarray:
    icon = Stencil()
    for x in (14, 32, 50):
        icon.polygon((x, 5), (x + 3.5, 11), (x + 5, 21), (x - 5, 21), (x - 3.5, 11))
        icon.box((x - 6.5, x + 6.5), (23, 52), 1.5)
        icon.box((x - 6.5, x + 6.5), (54, 59), 1)
    return icon.outlined()


def grip(icon: Stencil, x: float, y: float) -> None:
    """A long gun's grip and trigger guard, hanging from (x, y)."""
    icon.polygon((x, y), (x + 11, y), (x + 5, y + 20), (x - 6, y + 18))
    icon.line(2.5, (x + 7, y + 10), (x + 19, y + 10), (x + 21, y))


def rifle() -> np.ndarray:
    icon = Stencil(WEAPON_WIDTH)
    icon.polygon((6, 18), (29, 18), (32, 21), (32, 29), (22, 31), (13, 41), (6, 41))
    icon.box((30, 40), (21, 28))
    icon.polygon((37, 19), (42, 16), (124, 16), (128, 20), (128, 24), (122, 30), (84, 30), (82, 33), (37, 33))
    icon.box((126, 146), (20, 25))
    icon.box((142, 154), (18.5, 26.5), 1.5)
    icon.box((47, 53), (9, 17), 2)
    icon.polygon((114, 17), (119, 9), (122, 9), (123, 17))
    icon.polygon((70, 32), (82, 32), (83, 42), (88, 53), (76, 57), (71, 45))
    grip(icon, 46, 32)
    for x in (90, 100, 110):
        icon.box((x, x + 6), (21, 24), cut=True)
    return icon.outlined()


def pistol() -> np.ndarray:
    icon = Stencil(WEAPON_WIDTH)
    icon.box((46, 118), (10, 22), 2)
    icon.box((49, 54), (7, 11))
    icon.box((110, 114), (7, 11))
    icon.polygon((44, 24), (114, 24), (112, 30), (72, 30), (65, 58), (45, 56), (53, 31))
    icon.line(3, (68, 41), (85, 41), (89, 37), (89, 29))
    icon.line(2.5, (77, 29), (77, 33), (79, 36))
    return icon.outlined()


def shotgun() -> np.ndarray:
    icon = Stencil(WEAPON_WIDTH)
    icon.polygon((6, 22), (26, 22), (38, 23), (44, 18), (82, 18), (82, 33), (34, 33), (12, 45), (6, 45))
    icon.box((80, 154), (18, 24.5))
    icon.box((80, 142), (26.5, 31), 1)
    icon.box((88, 124), (26.5, 38), 3)
    icon.box((148, 151), (14, 19))
    grip(icon, 46, 32)
    icon.box((60, 75), (22, 25.5), cut=True)
    for x in range(95, 120, 7):
        icon.box((x, x + 1.5), (30, 39), cut=True)
    return icon.outlined()


def rocket_launcher() -> np.ndarray:
    icon = Stencil(WEAPON_WIDTH)
    icon.polygon((6, 13), (22, 18), (112, 18), (116, 15), (126, 15), (126, 39), (116, 39), (112, 36), (22, 36), (6, 41))
    icon.polygon((128, 19), (138, 18), (147, 21), (155, 27), (147, 33), (138, 36), (128, 35))
    icon.box((54, 72), (8, 15), 2)
    icon.box((60, 66), (14, 19))
    icon.box((88, 98), (35, 52), 2)
    grip(icon, 50, 35)
    for x in (30, 104):
        icon.box((x, x + 1.5), (17, 37), cut=True)
    return icon.outlined()


def grenade() -> np.ndarray:
    icon = Stencil(WEAPON_WIDTH)
    icon.box((61, 95), (18, 60), 16)
    for y in (31, 44):
        icon.box((60, 96), (y, y + 2), cut=True)
    icon.box((71, 85), (6, 16), 2)
    icon.line(4, (82, 8), (92, 10), (101, 24), (102, 42))
    icon.disc(62, 12, 7.5)
    icon.disc(62, 12, 4.5, cut=True)
    return icon.outlined()


def sword() -> np.ndarray:
    icon = Stencil(WEAPON_WIDTH)
    icon.disc(12, 32, 6)
    icon.box((14, 38), (28.5, 35.5))
    icon.box((36, 43), (14, 50), 3)
    icon.polygon((45, 24), (134, 25), (155, 32), (134, 39), (45, 40))
    icon.box((52, 112), (31, 33), cut=True)
    return icon.outlined()


def axe() -> np.ndarray:
    icon = Stencil(WEAPON_WIDTH)
    icon.box((14, 144), (21, 28), 2)
    icon.box((12, 48), (19.5, 29.5), 3)
    edge = [(148, 51), (138, 57), (125, 59), (112, 57), (101, 50)]
    icon.polygon((119, 15), (127, 5), (135, 15), (135, 33), (139, 43), *edge, (114, 42), (119, 33))
    return icon.outlined()


def hammer() -> np.ndarray:
    icon = Stencil(WEAPON_WIDTH)
    icon.box((14, 146), (28.5, 35.5), 2)
    icon.box((12, 48), (27, 37), 3)
    icon.box((113, 139), (17, 47), 1)
    for y in (5, 15), (49, 59):
        icon.box((110, 142), y, 2.5)
    return icon.outlined()


GAUGES = [health, battery, breath, stamina, ammunition]
WEAPONS = [rifle, pistol, shotgun, rocket_launcher, grenade, sword, axe, hammer]
DESIGNS = GAUGES + WEAPONS
