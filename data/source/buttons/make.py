"""Regenerates game/src/language/buttons.ttf: python3 data/source/buttons/make.py

Needs `pip install fonttools==4.69.1 shapely==2.2.0`; other versions may write other bytes.

The font holds pictures of gamepad buttons, so that any text can show them inline. A button is at
0xE000 + 0x20 * family + its index in `family()`; the marks in `marks()` follow from 0xE060.
Shapes are drawn about the origin, y up, in thousandths of an em.
"""

import math
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampFromString
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._g_l_y_f import Glyph
from shapely import LineString, Point, Polygon, box, get_parts, set_precision, union_all
from shapely.affinity import rotate, scale, translate
from shapely.geometry.base import BaseGeometry as Shape
from shapely.geometry.polygon import orient

OUTPUT = Path(__file__).resolve().parents[3] / "game/src/language/buttons.ttf"

ASCENT, DESCENT = 927, -244
BEARING = 62
# There is no hinting, so these put the main edges on whole pixels at 16 px, where one is 62.5 units.
MIDDLE = 344
RADIUS = 531
LETTER_HEIGHT = 562
WEIGHT = 125

UP, LEFT, DOWN, RIGHT = 0, 90, 180, 270

Points = list[tuple[float, float]]


def line(*coordinates: float) -> Points:
    return list(zip(coordinates[::2], coordinates[1::2]))


def arc(x: float, y: float, width: float, height: float, start: float, end: float) -> Points:
    """Part of an ellipse with these radii, in degrees anticlockwise from the right."""
    angles = [math.radians(start + (end - start) * step / 16) for step in range(17)]
    return [(x + width * math.cos(angle), y + height * math.sin(angle)) for angle in angles]


def stroke(path: Points, weight: float = WEIGHT, cap: str = "round") -> Shape:
    return LineString(path).buffer(weight / 2, cap_style=cap)


def disc(radius: float = RADIUS) -> Shape:
    return Point(0, 0).buffer(radius, quad_segs=16)


def soften(shape: Shape, radius: float) -> Shape:
    """Rounds the outward corners."""
    return shape.buffer(-radius, join_style="mitre").buffer(radius)


def slab(width: float, height: float, corner: float, x: float = 0, y: float = 0) -> Shape:
    return soften(box(x - width / 2, y - height / 2, x + width / 2, y + height / 2), corner)


def outline(shape: Shape, weight: float) -> Shape:
    return shape - shape.buffer(-weight)


def turn(shape: Shape, degrees: float) -> Shape:
    return rotate(shape, degrees, origin=(0, 0))


def bowl(top: float, bottom: float, right: float) -> Points:
    return line(0, top) + arc(right - 26, (top + bottom) / 2, 26, (top - bottom) / 2, 90, -90) + line(0, bottom)


# Centre lines, from y = 0 to 100. Diagonals run long and are cut level with the top and the bottom.
LETTERS: dict[str, list[Points]] = {
    "A": [line(-8, -25, 43, 104, 49, 104, 100, -25), line(14, 22, 78, 22)],
    "B": [line(0, -20, 0, 120), bowl(100, 52, 66), bowl(52, 0, 72)],
    "L": [line(0, 120, 0, -20), line(0, 0, 66, 0)],
    "R": [line(0, -20, 0, 120), bowl(100, 43, 68), line(36, 43, 78, -30)],
    "T": [line(0, 100, 86, 100), line(43, 100, 43, -20)],
    "X": [line(-10, -30, 90, 130), line(-10, 130, 90, -30)],
    "Y": [line(-10, 130, 40, 42, 90, 130), line(40, 42, 40, -20)],
    "Z": [line(0, 100, 70, 100, 70, 96, 12, 4, 12, 0, 84, 0)],
    "1": [line(34, -20, 34, 120), line(-4, 78, 34, 102)],
    "2": [arc(32, 73, 31, 27, 175, -35) + line(4, 3, 4, 0, 78, 0)],
    "3": [arc(31, 76, 29, 24, 165, -90) + line(20, 52), arc(31, 26, 32, 26, 90, -168)],
}


def word(text: str, height: float = LETTER_HEIGHT, weight: float = WEIGHT) -> Shape:
    """Capitals centred on the origin."""
    unit = (height - weight) / 100
    band = box(-1000, -height / 2, 1000, height / 2)
    letters, right = [], 0.0
    for character in text:
        paths = [[(x * unit, (y - 50) * unit) for x, y in path] for path in LETTERS[character]]
        letter = union_all([stroke(path, weight, "flat") for path in paths]) & band
        # T overhangs the foot of an L, which would otherwise leave a hole in the word.
        gap = -20 if text == "LT" else 85
        letters.append(translate(letter, right + gap - letter.bounds[0]))
        right = letters[-1].bounds[2]
    return translate(union_all(letters), -(letters[0].bounds[0] + right) / 2)


def face(letter: str) -> Shape:
    # A is heavy at the foot, Y at the head and B at the stem, so each looks off-centre when centred.
    x, y = {"A": (0, 31), "B": (18, 0), "Y": (0, -31)}.get(letter, (0, 0))
    return disc() - translate(word(letter, 625 if letter in "AY" else LETTER_HEIGHT), x, y)


def symbol_faces() -> list[Shape]:
    bar = stroke(line(-215, -215, 215, 215), 120)
    cross = bar | turn(bar, 90)
    circle = disc(335) - disc(225)
    square = box(-281, -281, 281, 281) - box(-175, -175, 175, 175)
    triangle = outline(soften(Polygon(line(0, 420, -370, -219, 370, -219)), 25), 105)
    return [disc() - symbol for symbol in (cross, circle, square, triangle)]


def bumper(text: str) -> Shape:
    return slab(1500, 812, 370) - word(text)


def trigger(text: str, side: str) -> Shape:
    """Flat at the foot, with a high shoulder that sweeps away to the outside of the pad."""
    body = soften(Polygon(arc(-70, 11, 555, 520, 90, 180) + line(-625, -RADIUS, 625, -RADIUS, 625, RADIUS)), 90)
    if side == "R":
        body = scale(body, -1, 1, origin=(0, 0))
    return body - translate(word(text), 15 if side == "L" else -15, -62)


def stick_click(side: str, label: str = "") -> Shape:
    """A stick from the side, with the label on its cap or else an arrow that presses it."""
    cap = slab(1125, 687, 200, y=187)
    foot = box(-156, -450, 156, 0) | slab(812, 125, 60, y=-469)
    if label:
        legend = word(label, 437, 105)
    else:
        arrow = box(-62, 0, 62, 219) | Polygon(line(-200, 30, 200, 30, 0, -235))
        legend = translate(word(side, 437, 105), -230) | translate(arrow, 200)
    return (cap | foot) - translate(legend, 0, 187)


def stick_move(side: str) -> Shape:
    """A stick from above, with an arrowhead for each way that it goes."""
    head = Polygon(line(-150, 390, 150, 390, 0, RADIUS + 5))
    heads = union_all([turn(head, way) for way in (UP, LEFT, DOWN, RIGHT)])
    return (disc(344) - translate(word(side, 437, 105), 15)) | heads


def dpad(way: float) -> Shape:
    arm = slab(437, 2 * RADIUS, 70)
    cross = arm | turn(arm, 90)
    # Thin walls, so that the solid arm stands out at a glance.
    hollow = cross.buffer(-62, join_style="mitre")
    # Cut square: a point towards the hub would read as an arrow the opposite way.
    solid = box(-219, 156, 219, RADIUS)
    return cross - (hollow - turn(solid, way))


def two_windows() -> Shape:
    back = box(-281, -94, 156, 281) - box(-200, -13, 75, 200)
    front = box(-94, -281, 281, 31)
    return disc() - (back - front.buffer(62, join_style="mitre")) - front


def three_lines() -> Shape:
    return disc() - union_all([box(-281, y - 55, 281, y + 55) for y in (-219, 0, 219)])


def small_button(mark: Shape) -> Shape:
    return slab(1062, 687, 200) - mark


def family(faces: list[Shape], shoulders: str, clicks: tuple[str, str], select: Shape, start: Shape) -> list[Shape]:
    """The faces go south, east, west, north."""
    left_bumper, right_bumper, left_trigger, right_trigger = shoulders.split()
    return [
        *faces,
        bumper(left_bumper),
        bumper(right_bumper),
        trigger(left_trigger, "L"),
        trigger(right_trigger, "R"),
        stick_click("L", clicks[0]),
        stick_click("R", clicks[1]),
        *(dpad(way) for way in (UP, DOWN, LEFT, RIGHT)),
        select,
        start,
        stick_move("L"),
        stick_move("R"),
    ]


def families() -> list[list[Shape]]:
    """Xbox, PlayStation, Nintendo."""
    minus = box(-300, -70, 300, 70)
    plus = minus | turn(minus, 90)
    oblong = small_button(box(-281, -94, 281, 94))
    play = small_button(Polygon(line(-200, -230, -200, 230, 280, 0)))
    return [
        family([face(letter) for letter in "ABXY"], "LB RB LT RT", ("", ""), two_windows(), three_lines()),
        family(symbol_faces(), "L1 R1 L2 R2", ("L3", "R3"), oblong, play),
        family([face(letter) for letter in "BAYX"], "L R ZL ZR", ("", ""), disc() - minus, disc() - plus),
    ]


def chevron(way: float) -> Shape:
    return translate(turn(stroke(line(-235, -118, 0, 118, 235, -118), 150), way), 0, 350 - MIDDLE)


def mouse(part: str) -> Shape:
    body = slab(812, 2 * RADIUS, 340)
    frame = outline(body, 75) | (body & box(-500, -94, 500, -31))
    if part == "wheel":
        return frame | slab(250, 375, 110, y=219)
    button = box(-500, -62, 0, RADIUS) if part == "left" else box(0, -62, 500, RADIUS)
    return frame | (body & (button | box(-31, -62, 31, RADIUS)))


def touch() -> Shape:
    return disc(170) | (disc(365) - disc(275)) | (disc() - disc(465))


def marks() -> list[Shape]:
    chevrons = [chevron(way) for way in (LEFT, RIGHT, UP, DOWN)]
    return [*chevrons, mouse("left"), mouse("right"), mouse("wheel"), touch()]


def glyph(shape: Shape) -> Glyph:
    """Short straight edges stand in for curves; at the size of text nobody can tell."""
    placed = translate(shape, BEARING - shape.bounds[0], MIDDLE)
    # Snapping through Shapely keeps the polygons valid, which rounding each point would not.
    snapped = set_precision(placed.simplify(1), 1).normalize()
    pen = TTGlyphPen(None)
    for part in get_parts(snapped):
        # TrueType fills clockwise contours, and holes run the other way.
        polygon = orient(part, -1)
        for ring in (polygon.exterior, *polygon.interiors):
            first, *rest = ring.coords[:-1]
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)
            pen.closePath()
    return pen.glyph()


def main() -> None:
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    metrics = {".notdef": (0, 0)}
    characters: dict[int, str] = {}
    names: dict[bytes, str] = {}
    for row, shapes in enumerate([*families(), marks()]):
        for column, shape in enumerate(shapes):
            code = 0xE000 + 0x20 * row + column
            # Pictures that are alike share one glyph.
            name = characters[code] = names.setdefault(shape.wkb, f"uni{code:04X}")
            glyphs[name] = glyph(shape)
            metrics[name] = (round(shape.bounds[2] - shape.bounds[0]) + 2 * BEARING, BEARING)

    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(characters)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT)
    font.setupNameTable({"familyName": "Surefoot Buttons", "styleName": "Regular"}, mac=False)
    font.setupOS2(sTypoAscender=ASCENT, sTypoDescender=DESCENT, usWinAscent=ASCENT, usWinDescent=-DESCENT, fsType=0)
    font.setupPost(keepGlyphNames=False)
    # A fixed date keeps the bytes the same from run to run.
    date = timestampFromString("Thu Jan  1 00:00:00 2026")
    font.updateHead(created=date, modified=date)
    OUTPUT.parent.mkdir(exist_ok=True)
    font.save(OUTPUT)


if __name__ == "__main__":
    main()
