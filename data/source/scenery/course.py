"""The obstacle course's furniture, in the training ground's colours."""

from finishes import ACCENT, FRAME, LIGHT, SHELL, STEEL
from palette import RED
from piece import FOOT, Piece, circle


def gate(arch: Piece) -> None:
    for turn in (0, 180):
        with arch.placed(turn=turn):
            arch.block(FRAME, (2, 2.7), (FOOT, 0.4), (-0.25, 0.25), 0.05)
            leg = [(2.02, 0.3), (2.62, 0.3), (2.5, 1.2), (2.5, 3.5), (2.02, 3.5)]
            arch.panel(SHELL, leg, (-0.21, 0.21), 0.04)
            for y in (1.4, 1.85, 2.3):
                stripe = [(2, y), (2.52, y + 0.3), (2.52, y + 0.54), (2, y + 0.24)]
                arch.panel(ACCENT, stripe, (-0.225, 0.225), 0.02)
            shoulder = [(2, 3.1), (2.52, 3.1), (2.7, 3.4), (2.7, 4.05), (2.35, 4.4), (2, 4.4)]
            arch.panel(ACCENT, shoulder, (-0.25, 0.25), 0.05)
    for y in (3.5, 4.28):
        arch.block(ACCENT, (-2.05, 2.05), (y, y + 0.11), (-0.23, 0.23), 0.02)
    side = 4 / 12
    for column in range(12):
        for row in range(2):
            x, y = column * side - 2, 3.61 + row * 0.335
            arch.block((SHELL, FRAME)[(column + row) % 2], (x, x + side), (y, y + 0.335), (-0.19, 0.19))


def flag(pole: Piece) -> None:
    pole.lathe(FRAME, "y", [(FOOT, 0.26), (0.08, 0.26), (0.14, 0.2), (0.16, 0.08), (0.4, 0.06)], sides=8)
    pole.rod(SHELL, "y", (0.3, 2.5), 0.04, sides=8)
    pole.lathe(ACCENT, "y", [(2.45, 0.04), (2.5, 0.08), (2.56, 0.08), (2.6, 0.035)], sides=8)
    for y in (1.72, 2.36):
        pole.rod(FRAME, "y", (y, y + 0.06), 0.052, sides=8)
    ripples = [(0.03, 0), (0.2, 0.05), (0.32, 0.05), (0.55, -0.05), (0.8, 0.05), (1.1, -0.04)]
    outlines = []
    for x, z in ripples:
        y, half = 2.07 - 0.06 * x * x, 0.34 * (1 - x / 1.12)
        outlines.append([(x, y + up * half, z + out * 0.01) for up, out in ((-1, -1), (1, -1), (1, 1), (-1, 1))])
    pole.banded([ACCENT, SHELL, ACCENT], outlines)


def pad(disc: Piece) -> None:
    profile = [(-0.1, 1.1), (0.03, 1.1), (0.08, 1.04), (0.08, 0.9), (0.07, 0.88), (0.07, 0.72), (0.07, 0.66)]
    profile += [(0.08, 0.64), (0.08, 0.26), (0.07, 0.24), (0.07, 0.16)]
    finishes = [FRAME, FRAME, SHELL, FRAME, LIGHT, FRAME, FRAME, SHELL, FRAME, FRAME, LIGHT]
    disc.banded(finishes, [circle(y, [radius] * 24) for y, radius in profile + [(0.07, 0)]])


def console(stand: Piece) -> None:
    stand.block(FRAME, (-0.32, 0.32), (FOOT, 0.1), (-0.28, 0.28), 0.04)
    stand.plate(SHELL, [(-0.2, 0.08), (0.2, 0.08), (0.11, 0.4), (0.15, 0.84), (-0.17, 0.96)], 0.38, 0.035)
    stand.plate(ACCENT, [(0, 0.44), (0.124, 0.44), (0.15, 0.72), (0, 0.72)], 0.09)
    with stand.placed((0, 0.92, 0), tilt=22):
        stand.block(SHELL, (-0.31, 0.31), (-0.09, 0.04), (-0.28, 0.28), 0.035)
        stand.block(FRAME, (-0.32, 0.32), (-0.045, -0.015), (-0.29, 0.29), 0.008)
        stand.rod(FRAME, "y", (0.02, 0.075), 0.23, bevel=0.015, sides=16)
        stand.lathe(ACCENT, "y", [(0.07, 0.185), (0.12, 0.185), (0.15, 0.15), (0.17, 0.06)], sides=16)


def spikes(bed: Piece) -> None:
    bed.block(FRAME, (-1, 1), (-0.1, 0.07), (-1, 1), 0.03)
    for row in range(5):
        for column in range(5):
            with bed.placed((0.39 * (column - 2), 0, 0.39 * (row - 2))):
                profile = [(0.06, 0.14), (0.3, 0.064), (0.5, 0)]
                bed.banded([STEEL, RED], [circle(y, [radius] * 4, 0.5) for y, radius in profile])
