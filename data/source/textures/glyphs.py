"""The sign font's strokes. A capital's centre lines span x from 0 to 34 and y from 0 to 70, downward."""

import math

Stroke = list[tuple[float, float]]


def line(*coordinates: float) -> Stroke:
    return list(zip(coordinates[::2], coordinates[1::2]))


def dot(x: float, y: float) -> Stroke:
    """A tiny loop, as a bare point would look lighter than the strokes."""
    return arc(x, y, 1.5, 1.5, 0, 360)


def arc(x: float, y: float, width: float, height: float, start: float, end: float) -> Stroke:
    """Part of an ellipse with these radii, in degrees anticlockwise from the right."""
    angles = [math.radians(start + (end - start) * step / 24) for step in range(25)]
    return [(x + width * math.cos(angle), y - height * math.sin(angle)) for angle in angles]


def turned(strokes: list[Stroke]) -> list[Stroke]:
    return [[(34 - x, 70 - y) for x, y in stroke] for stroke in strokes]


def bowl(top: float, bottom: float, right: float) -> Stroke:
    return line(0, top) + arc(right - 17, (top + bottom) / 2, 17, (bottom - top) / 2, 90, -90) + line(0, bottom)


STEM = line(0, 0, 0, 70)
OVAL = arc(17, 19, 17, 19, 0, 180) + arc(17, 51, 17, 19, 180, 360) + line(34, 19)
ESS = arc(17, 17, 16, 17, 25, 245) + arc(17, 52.5, 17, 17.5, 65, -160)
SIX = [arc(17, 50, 17, 20, 0, 360), arc(24, 42, 24, 42, 82, 180) + line(0, 50)]
PARENTHESIS = [arc(36, 35, 26, 47, 118, 242)]
BRACKET = [line(26, -6, 10, -6, 10, 76, 26, 76)]
CHEVRON = [line(32, 15, 2, 35, 32, 55)]
COMMA = [dot(17, 68), line(18.5, 69, 12, 82)]

GLYPHS: dict[str, list[Stroke]] = {
    " ": [],
    "!": [line(17, 0, 17, 46), dot(17, 68)],
    '"': [line(8, 0, 8, 18), line(26, 0, 26, 18)],
    "#": [line(11, 4, 5, 66), line(30, 4, 24, 66), line(0, 23, 36, 23), line(-2, 47, 34, 47)],
    "$": [[(x, 6 + 0.83 * y) for x, y in ESS], line(17, -6, 17, 6), line(17, 64, 17, 76)],
    "%": [arc(6, 11, 9, 11, 0, 360), arc(28, 59, 9, 11, 0, 360), line(36, 16, -2, 54)],
    "&": [line(36, 70) + arc(15, 13, 11, 13, 215, -40) + arc(14, 54, 15, 16, 135, 320) + line(35, 42)],
    "'": [line(17, 0, 17, 18)],
    "(": PARENTHESIS,
    ")": turned(PARENTHESIS),
    "*": [line(17, 15, 17, 55), line(0, 25, 34, 45), line(0, 45, 34, 25)],
    "+": [line(17, 18, 17, 52), line(0, 35, 34, 35)],
    ",": COMMA,
    "-": [line(4, 35, 30, 35)],
    ".": [dot(17, 68)],
    "/": [line(31, -2, 3, 72)],
    "0": [[(17 + 0.92 * (x - 17), y) for x, y in OVAL], line(17, 32, 17, 38)],
    "1": [line(3, 13, 18, 0, 18, 70), line(3, 70, 33, 70)],
    "2": [arc(17, 17, 16, 17, 165, -35) + line(1, 70, 34, 70)],
    "3": [arc(16, 16.5, 16, 16.5, 155, -90) + line(13, 33) + arc(16.5, 51.5, 17.5, 18.5, 90, -158)],
    "4": [line(27, 70, 27, 0, 24, 0, -1, 50, 35, 50)],
    "5": [line(31, 0, 5, 0, 3, 32) + arc(16, 48.5, 18, 21.5, 125, -150)],
    "6": SIX,
    "7": [line(0, 0, 34, 0, 11, 70)],
    "8": [arc(17, 16, 15, 16, 0, 360), arc(17, 51.5, 17, 18.5, 0, 360)],
    "9": turned(SIX),
    ":": [dot(17, 24), dot(17, 68)],
    ";": [dot(17, 24), *COMMA],
    "<": CHEVRON,
    "=": [line(1, 24, 33, 24), line(1, 46, 33, 46)],
    ">": turned(CHEVRON),
    "?": [arc(17, 16, 16, 16, 165, -55) + line(17, 38, 17, 46), dot(17, 68)],
    "@": [arc(17, 52, 20, 22, 305, 180) + arc(17, 22, 20, 22, 180, 0) + line(37, 50) + arc(26, 38, 12, 12, 270, 30)],
    "A": [line(-1, 70, 15, 0, 19, 0, 35, 70), line(5, 49, 29, 49)],
    "B": [STEM, bowl(0, 33, 32), bowl(33, 70, 34)],
    "C": [arc(17.5, 19, 17.5, 19, 22, 180) + arc(17.5, 51, 17.5, 19, 180, 338)],
    "D": [line(0, 70, 0, 0) + arc(12, 24, 22, 24, 90, 0) + arc(12, 46, 22, 24, 0, -90) + line(0, 70)],
    "E": [line(33, 0, 1, 0, 1, 70, 33, 70), line(1, 34, 27, 34)],
    "F": [line(34, 0, 2, 0, 2, 70), line(2, 35, 28, 35)],
    "G": [arc(17, 19, 17, 19, 25, 180) + arc(17, 51, 17, 19, 180, 360) + line(34, 39, 19, 39)],
    "H": [STEM, line(34, 0, 34, 70), line(0, 34, 34, 34)],
    "I": [line(17, 0, 17, 70), line(3, 0, 31, 0), line(3, 70, 31, 70)],
    "J": [line(13, 0, 32, 0) + arc(16, 52, 16, 18, 0, -175)],
    "K": [STEM, line(32, 0, 0, 43), line(11, 30, 34, 70)],
    "L": [line(2, 0, 2, 70, 34, 70)],
    "M": [line(-2, 70, -2, 0, 0, 0, 17, 42, 34, 0, 36, 0, 36, 70)],
    "N": [line(0, 70, 0, 0, 2, 0, 32, 70, 34, 70, 34, 0)],
    "O": [OVAL],
    "P": [STEM, bowl(0, 40, 34)],
    "Q": [OVAL, line(19, 53, 35, 78)],
    "R": [STEM, bowl(0, 38, 33), line(17, 38, 34, 70)],
    "S": [ESS],
    "T": [line(-1, 0, 35, 0), line(17, 0, 17, 70)],
    "U": [line(0, 0) + arc(17, 52, 17, 18, 180, 360) + line(34, 0)],
    "V": [line(-1, 0, 16, 70, 18, 70, 35, 0)],
    "W": [line(-3, 0, 4, 70, 17, 27, 30, 70, 37, 0)],
    "X": [line(0, 0, 34, 70), line(34, 0, 0, 70)],
    "Y": [line(-1, 0, 17, 39, 35, 0), line(17, 39, 17, 70)],
    "Z": [line(1, 0, 33, 0, 1, 70, 33, 70)],
    "[": BRACKET,
    "\\": [line(3, -2, 31, 72)],
    "]": turned(BRACKET),
    # Signs need a degree sign more than a caret.
    "^": [arc(17, 12, 12, 12, 0, 360)],
    "_": [line(-2, 82, 36, 82)],
}
