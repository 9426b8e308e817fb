"""The meadow, the crags that close it in, and the wooded hills beyond."""

import math
import random
from collections.abc import Sequence

import bmesh
from mathutils import Vector
from mathutils.bvhtree import BVHTree
from mathutils.geometry import delaunay_2d_cdt

import plants
import rocks
import trees
from finishes import Finish
from materials import MASONRY
from palette import GRASS, LEAVES, SAND, STONE, YOUNG_LEAVES
from piece import Piece
from prop import Pair, Point, skin
from stage import model, place, sunlight, to_mesh, unseen

HALF_WIDTH, HALF_LENGTH, MIDDLE = 25.0, 37.0, 2.0
SIDES = 56


def rim(share: float, out: float = 0) -> Pair:
    """The (x, z) that is `share` of the way round the meadow, and `out` metres beyond its edge."""
    across, along = math.sin(share * math.tau), math.cos(share * math.tau)
    # Between an ellipse and a box, which leaves room for the castle's corners.
    radius = (abs(across) ** 3 + abs(along) ** 3) ** (-1 / 3)
    return (HALF_WIDTH + out) * radius * across, MIDDLE + (HALF_LENGTH + out) * radius * along


def patch(piece: Piece, x: float, z: float, radius: float) -> list[Pair]:
    radii = [piece.about(radius, 0.1) for _ in range(12)]
    return [(x + r * math.sin(i * math.tau / 12), z + r * math.cos(i * math.tau / 12)) for i, r in enumerate(radii)]


def track(piece: Piece, points: Sequence[Pair], half_width: float) -> list[Pair]:
    centres = [Vector(point) for point in points]
    left, right = [], []
    for i, centre in enumerate(centres):
        side = (centres[min(i + 1, len(centres) - 1)] - centres[max(i - 1, 0)]).orthogonal().normalized()
        left.append(tuple(centre + side * piece.about(half_width, 0.12)))
        right.append(tuple(centre - side * piece.about(half_width, 0.12)))
    return left + right[::-1]


def rectangle(x: Pair, z: Pair) -> list[Pair]:
    return [(x[0], z[0]), (x[1], z[0]), (x[1], z[1]), (x[0], z[1])]


def contains(outline: list[Pair], x: float, z: float) -> bool:
    edges = zip(outline, outline[1:] + outline[:1])
    crossings = [ax + (z - az) * (bx - ax) / (bz - az) for (ax, az), (bx, bz) in edges if (az > z) != (bz > z)]
    return sum(x < crossing for crossing in crossings) % 2 == 1


def ground(floor: Piece) -> None:
    """One level sheet with the paths cut into it, so that nothing lies on top of it and flickers."""
    road = [(0, -31), (0.3, -27), (-0.3, -23), (0.1, -19), (0, -15), (0, -11), (0.2, -6), (-0.2, 0), (0, 7)]
    glades = [(9, -27, 4), (-14, -26, 3.5), (12, -18, 3), (-20, 2, 3.4), (19.5, 12, 3.6), (7, 2, 2.6), (-6, -30, 2.4)]
    # Later areas cover earlier ones.
    areas: list[tuple[Finish, list[Pair]]] = [
        (GRASS, [rim(i / SIDES, 1) for i in range(SIDES)]),
        *((YOUNG_LEAVES, patch(floor, *glade)) for glade in glades),
        (SAND, track(floor, road, 1.7)),
        (SAND, patch(floor, 0, -29, 3.4)),
        (SAND, track(floor, [(0, -20), (-3, -20.4), (-6, -20), (-9, -19.4)], 0.8)),
        (SAND, patch(floor, -10, -19, 2.9)),
        (SAND, patch(floor, 0, -3, 3.8)),
        (SAND, track(floor, [(-9, -3.5), (-5, -3.2), (0, -3), (5, -3.3), (9, -3.5)], 1)),
        (SAND, patch(floor, 9.5, -4, 2.9)),
        (STONE, rectangle((-10.3, -7.7), (-4.8, -2.2))),
        (STONE, rectangle((-6.9, 6.9), (7.6, 26))),
        (STONE, rectangle((-2, 2), (5.5, 8))),
        (STONE, rectangle((5, 9.5), (23.6, 26))),
        (MASONRY, rectangle((-6.4, 6.4), (8.2, 21.6))),
        (MASONRY, rectangle((4, 9.5), (25.8, 31.5))),
        (STONE, [(0, 12), (3, 15), (0, 18), (-3, 15)]),
        (MASONRY, [(0, 12.7), (2.3, 15), (0, 17.3), (-2.3, 15)]),
    ]
    corners, edges = [], []
    for _, outline in areas:
        edges += [(len(corners) + i, len(corners) + (i + 1) % len(outline)) for i in range(len(outline))]
        corners += [Vector(corner) for corner in outline]
    points, _, triangles, *_ = delaunay_2d_cdt(corners, edges, [], 0, 1e-3)
    sheet = bmesh.new()
    vertices = [sheet.verts.new((x, 0, z)) for x, z in points]
    finishes = []
    for triangle in triangles:
        x, z = sum((points[i] for i in triangle), Vector((0, 0))) / 3
        finishes.append(next((finish for finish, outline in reversed(areas) if contains(outline, x, z)), GRASS))
        sheet.faces.new([vertices[i] for i in reversed(triangle)])
    floor.paint(sheet, finishes)


def surroundings() -> tuple[Piece, Piece]:
    """The crags and the hills, which share the ring where they meet."""
    crags, hills = Piece(seed="crags"), Piece(seed="hills")
    rng = crags.rng
    bays = [rng.uniform(-0.3, 0.3) - 0.9 * (i % 2) for i in range(SIDES)]
    # How far out, how high, and how far the height swells and sinks round the ring.
    profile = [(0, -0.1, 0), (0.5, 1.7, 0.3), (0.9, 3, 0.6), (2.2, 3.6, 0.6), (8, 4.4, 1), (18, 4.5, 2.2)]
    profile += [(34, 5, 3.5), (58, 11, 7), (85, 0, 0)]
    rings: list[list[Point]] = []
    for out, height, swell in profile:
        rings.append([])
        for i in range(SIDES):
            angle = i * math.tau / SIDES
            wave = 0.6 * math.sin(5 * angle + out / 14) + 0.4 * math.sin(9 * angle + out / 9)
            x, z = rim((i + rng.uniform(-0.22, 0.22)) / SIDES, out + bays[i] + rng.uniform(-0.2, 0.2))
            rings[-1].append((x, height + swell * (wave + rng.uniform(-0.2, 0.2)), z))
    for level, (near, far) in enumerate(zip(rings, rings[1:])):
        for i in range(SIDES):
            for triangle in (near[i - 1], far[i - 1], far[i]), (near[i - 1], far[i], near[i]):
                finish = STONE if level < 2 else LEAVES if level == 2 else GRASS
                (crags if level < 3 else hills).face(finish, triangle)
    # Buttresses break up the face.
    for i in range(30):
        x, z = rim((i + rng.uniform(-0.35, 0.35)) / 30, 0.6)
        radius = rng.uniform(1.5, 2.3)
        crags.lump(STONE, (x, 1.2, z), (radius, rng.uniform(2.6, 3.8), radius), 14, LEAVES)
    return crags, hills


def boundary(wall: Piece) -> None:
    """It overhangs the crags above a jump's height, because from their tops one could leap to the terrace."""
    section = [(0.8, -1), (2.2, -1), (2.2, 16), (-2.2, 16), (-2.2, 3.2), (0.8, 3.2)]
    outlines = [[(x, y, z) for out, y in section for x, z in [rim(i / 28, out)]] for i in range(28)]
    solid = skin(outlines, closed=True)
    wall.paint(solid, [STONE] * len(solid.faces))


def thickets(growth: Piece) -> None:
    spots = [(-7.6, -12.6), (-9.2, -12.3), (8, -12.4), (-13.3, -20.5), (5.2, -32), (-6.5, -33), (16, -24), (-12, 0.5)]
    spots += [(4.6, 5), (-4.8, 5), (11.5, -13.5), (8.3, 12.5), (-8.3, 12.5), (8.3, 17.5), (-8.3, 19.5)]
    for x, z in spots:
        with growth.placed((x, 0, z), growth.rng.uniform(0, 360), scale=growth.about(1.15, 0.25)):
            growth.lump(LEAVES, (0, 0.35, 0), (0.65, 0.65, 0.65), 15, YOUNG_LEAVES)
            growth.lump(LEAVES, (0.55, 0.2, 0), (0.45, 0.45, 0.45), 9, YOUNG_LEAVES)


def build() -> None:
    sunlight("Sun", (-16, 40, -24))
    place("Ground", model(ground))
    crags, hills = surroundings()
    place("Crags", to_mesh("Crags", crags))
    place("Hills-nocol", to_mesh("Hills", hills))
    unseen(place("Boundary-colonly", model(boundary)))
    place("Thickets-nocol", model(thickets))

    rng = random.Random("woods")
    slopes = BVHTree.FromPolygons(hills.vertices, hills.faces)
    count = 24
    for i in range(count):
        x, z = rim((i + rng.uniform(-0.3, 0.3)) / count, rng.uniform(3.5, 6) + 5 * (i % 2))
        foot, *_ = slopes.ray_cast((x, 50, z), (0, -1, 0))
        design = trees.oak if i % 3 == 0 else trees.pine
        place(f"Woods{i + 1:02}-nocol", model(design), foot, rng.uniform(0, 360), rng.uniform(1.2, 1.8))
    # All stand too far from the walls to be a way over them.
    for i, (x, z, scale) in enumerate(((-15.5, -22, 1.25), (11.5, -23, 1.15), (-9.5, -30, 1)), 1):
        place(f"Oak{i}", model(trees.oak), (x, 0, z), 70 * i, scale)
    for i, (x, z, scale) in enumerate(((20.5, -17, 1.3), (-21, -14.5, 1.2), (-19, 21, 1.4), (19, 22, 1.3)), 1):
        place(f"Pine{i}", model(trees.pine), (x, 0, z), 50 * i, scale)
    for i, (x, z, scale) in enumerate(((14.5, -27.5, 1.5), (-19, -23, 1.7), (8, -19.5, 0.7)), 1):
        place(f"Rock{i}-convcol", model(rocks.rock), (x, 0, z), 110 * i, scale)
    for i, (x, z) in enumerate(((-3.4, -23), (4.4, -25), (-6.6, -17.6), (-4.6, 0.8)), 1):
        place(f"Flowers{i}-nocol", model(plants.flowers), (x, 0, z), 80 * i, 1.2)
