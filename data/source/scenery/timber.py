"""Wooden things to climb and stand on. The game relies on their sizes."""

from palette import BARK, BRONZE, TIMBER, WOOD
from piece import Piece

RUNGS, RUNG_SPACING = 8, 0.3


def ladder(section: Piece) -> None:
    """Its rails end square, so that sections stack."""
    rail = [(-0.035, -0.035), (-0.02, -0.05), (0.02, -0.05), (0.035, -0.035)]
    rail += [(-across, -deep) for across, deep in rail]
    for x in (-0.35, 0.35):
        section.loft(BARK, [[(x + across, y, z) for across, z in rail] for y in (0, RUNGS * RUNG_SPACING)])
        for y in (0.6, 1.8):
            section.box(BRONZE, (-0.057, 0.057), (y - 0.05, y + 0.05), 0.086, 0.008, x)
    for i in range(RUNGS):
        centre = (0, RUNG_SPACING * (i + 0.5), 0)
        section.rod(WOOD, "x", (-0.4, 0.4), 0.026, centre, sides=8)
        for span in (-0.32, -0.29), (0.29, 0.32):
            section.rod(BRONZE, "x", span, 0.034, centre, sides=8)


def planks(deck: Piece) -> None:
    """Three metres square, with its top at y = 0."""
    count, gap = 9, 0.05
    pitch = (3 + gap) / count
    for i in range(count):
        x = -1.5 + i * pitch
        ends = (-1.5 + deck.rng.uniform(0, 0.07), 1.5 - deck.rng.uniform(0, 0.07))
        deck.block(WOOD, (x, x + pitch - gap), (-0.06, 0), ends, 0.012)
        for z in (-1.15, 0, 1.15):
            deck.rod(TIMBER, "y", (-0.01, 0.003), 0.018, (x + (pitch - gap) / 2, 0, z), sides=5)
    for z in (-1.15, 0, 1.15):
        deck.block(TIMBER, (-1.49, 1.49), (-0.12, -0.06), (z - 0.09, z + 0.09))


def raft(logs: Piece) -> None:
    """Three metres square and 0.4 thick about its centre. Each log has a flat on top to stand on."""
    radius = 0.208
    for i in range(8):
        centre = (0.374 * (i - 3.5), 0, 0)
        start, end = -1.495 + logs.rng.uniform(0, 0.1), 1.495 - logs.rng.uniform(0, 0.1)
        logs.rod(BARK, "z", (start, end), radius, centre, 0.025, sides=8)
        logs.rod(WOOD, "z", (start - 0.005, end + 0.005), 0.16, centre, sides=8)
        for z in (-1.06, -0.98, 0.98, 1.06):
            logs.rod(WOOD, "z", (z - 0.028, z + 0.028), radius + 0.012, centre, sides=8)
