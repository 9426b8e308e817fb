"""The rocket launcher, which is held like the rifle, and things that blow up, which are centred on their origins."""

import math

from finishes import ACCENT, FRAME, LIGHT, RUBBER, SHELL, STEEL, Finish
from guns import FORE_GRIP, front_post, grip_and_trigger, ring_sight
from prop import Prop

DRUM = Finish("Drum", "D2302A", 0.5)
HAZARD = Finish("Hazard", "FFD23E", 0.5)


def rocket_launcher(gun: Prop) -> None:
    bore, sight_height = (0, 12, 0), 21.5
    grip_and_trigger(gun)
    gun.plate(FRAME, [(-8, 8), (-4.4, 4.2), (8.4, 4.2), (9, 2), (18, 2), (19, 8)], 5, 0.4)
    gun.plate(RUBBER, [(19.5, 8), (20.5, 4.9), (31.5, 4.9), (33.6, 2), (35.4, 2), (37, 8)], 5.5, 0.6)
    magazine = gun.part("Magazine", (0, -5, 14))
    magazine.box(RUBBER, (9.8, 17.6), (-6, 3), 4.4, 0.5)
    magazine.box(ACCENT, (9.4, 18), (-7.5, -5.5), 5, 0.4)
    # Tube, with a flared exhaust that ends where the rifle's stock does
    gun.rod(SHELL, "z", (-15, 54), 5.2, bore)
    gun.lathe(FRAME, "z", [(-13, 5.6), (-16, 5.6), (-22.5, 6.6), (-24, 6.6), (-24, 5.4), (-17, 3.4)], bore)
    gun.rod(RUBBER, "z", (-19, -18), 4, bore)
    gun.rod(FRAME, "z", (-5, 12), 5.6, bore, 0.4)
    for z in (-11, -8), (42, 46), (47.5, 49):
        gun.rod(ACCENT, "z", z, 5.45, bore)
    gun.lathe(FRAME, "z", [(51, 5.4), (54, 6.8), (63, 6.8), (64, 6), (64, 4.8), (57, 4.8)], bore)
    gun.rod(RUBBER, "z", (57, 58), 4.9, bore)
    gun.box(FRAME, (16, 36), (10.2, 13.8), 11.2, 0.5)
    for z in (19, 24.5, 30):
        gun.box(LIGHT, (z, z + 3), (11.4, 12.6), 11.5)
    gun.box(FRAME, (-3.6, 42), (16.8, 18), 2.2)

    ring_sight(gun, -1, 17.9, sight_height, 1.5)
    front_post(gun, 40, 17.9, sight_height)
    gun.markers["Muzzle"] = (0, bore[1], 64)
    gun.markers["OffHand"] = FORE_GRIP


def rocket(round_: Prop) -> None:
    round_.lathe(ACCENT, "z", [(7, 4.4), (12, 4.4), (17, 3.2), (21, 1.3), (22.5, 0.2)])
    round_.lathe(SHELL, "z", [(-19, 2.8), (-2, 3.2), (4, 4.3), (7, 4.3)])
    round_.lathe(FRAME, "z", [(-22, 3.2), (-19, 2.2), (-18, 3), (-16, 3)])
    round_.rod(LIGHT, "z", (-22.5, -21), 2.5)
    for side in (-1, 1):
        fin = [(-19, 2 * side), (-21.5, 7.5 * side), (-17, 7.5 * side), (-9, 2 * side)]
        round_.plate(FRAME, fin, 0.5)
        round_.loft(FRAME, [[(out, y, z) for z, out in fin] for y in (-0.25, 0.25)])


def grenade(shell: Prop) -> None:
    shell.lathe(FRAME, "y", [(-4.5, 1.4), (-3.6, 2.7), (-1.8, 3.4), (0.4, 3.4), (2, 2.7), (2.9, 1.4)], sides=10)
    shell.rod(ACCENT, "y", (-1.9, 0.5), 3.6, bevel=0.2, sides=10)
    shell.rod(LIGHT, "y", (-0.95, -0.45), 3.7, sides=10)
    shell.rod(STEEL, "y", (2.6, 4.2), 1.15, bevel=0.2, sides=8)
    lever = [(1.2, 4.5), (-1.8, 4.5), (-3.9, 1.4), (-4.1, -2), (-3.7, -2), (-3.5, 1.3), (-1.6, 4), (1.2, 4)]
    shell.plate(SHELL, lever, 1.3)
    shell.lathe(STEEL, "x", [(-0.12, 0.85), (-0.12, 1.1), (0.12, 1.1), (0.12, 0.85)], (1.4, 3.2, 1.1), 10, hollow=True)
    shell.markers["Muzzle"] = (0, 0, 0)
    shell.markers["Sight"] = (0, 8, 0)


def barrel(drum: Prop) -> None:
    sides = 16
    drum.rod(DRUM, "y", (-43.5, 43.5), 28.5, sides=sides)
    for low in (-45, 41.5):
        rim = [(low, 27), (low, 30), (low + 3.5, 30), (low + 3.5, 27)]
        drum.lathe(FRAME, "y", rim, sides=sides, hollow=True)
    for y in (-15, 15):
        drum.lathe(DRUM, "y", [(y - 2.5, 28.4), (y - 1, 30), (y + 1, 30), (y + 2.5, 28.4)], sides=sides)
    drum.rod(STEEL, "y", (43, 45), 4, (16, 0, 0), sides=6)

    def across_band(corner: int, y: float) -> list[tuple[float, float, float]]:
        """From inside the drum to just outside it, at one of its corners."""
        angle = (corner + 0.5) * math.tau / sides
        return [(radius * math.cos(angle), y, radius * math.sin(angle)) for radius in (27, 29.3)]

    # Each facet of the band is split along its diagonal, so that neighbours join into slanting stripes.
    colours = HAZARD, RUBBER
    for i in range(sides):
        upper = across_band(i, -9), across_band(i, 9), across_band(i + 1, 9)
        lower = across_band(i, -9), across_band(i + 1, 9), across_band(i + 1, -9)
        drum.loft(colours[i % 2], list(zip(*upper)))
        drum.loft(colours[1 - i % 2], list(zip(*lower)))
