"""A world small enough to walk round."""

import math

import bmesh
from mathutils import Vector

from finishes import Finish
from palette import GRASS, LIMESTONE, SAND, WORN_LIMESTONE, YOUNG_LEAVES
from piece import Piece

RADIUS = 8
# Half of how far a facet sags, so that the surface straddles the true ball that collides.
SWELL = 0.018
ROAD_HALF_WIDTH, SLABS = 0.9, 40
# Direction, angular radius and finish. Later patches cover earlier ones.
PATCHES = [
    ((0.7, 0.4, 0.6), 19, SAND),
    ((0.85, 0.1, 0.5), 13, SAND),
    ((-0.75, -0.2, 0.65), 21, SAND),
    ((-0.7, 0.45, -0.5), 15, SAND),
    ((0.6, -0.5, -0.6), 20, SAND),
    ((0.8, -0.2, -0.6), 12, SAND),
    *[
        (pole, degrees, finish)
        for pole in ((0, 1, 0), (0, -1, 0))
        for degrees, finish in ((20, WORN_LIMESTONE), (17, LIMESTONE), (8, WORN_LIMESTONE), (5, LIMESTONE))
    ],
]


def planet(world: Piece) -> None:
    """Centred on the origin. A road runs round it through a paved circle at each pole."""
    ball = bmesh.new()
    bmesh.ops.create_icosphere(ball, subdivisions=4, radius=RADIUS + SWELL)

    def cut(faces: list[bmesh.types.BMFace], normal: Vector, distance: float) -> None:
        edges = list(dict.fromkeys(edge for face in faces for edge in face.edges))
        bmesh.ops.bisect_plane(ball, geom=faces + edges, dist=1e-4, plane_co=normal * distance, plane_no=normal)

    caps = [
        (Vector(direction).normalized(), RADIUS * math.cos(math.radians(degrees)), finish)
        for direction, degrees, finish in PATCHES
    ]
    for axis, height, _ in caps:
        cut(list(ball.faces), axis, height)
    for side in (-1, 1):
        cut(list(ball.faces), Vector((side, 0, 0)), ROAD_HALF_WIDTH)
    for slab in range(SLABS // 2):
        angle = slab * math.tau / SLABS
        road = [face for face in ball.faces if abs(face.calc_center_median().x) < ROAD_HALF_WIDTH]
        cut(road, Vector((0, math.cos(angle), math.sin(angle))), 0)

    def finish_of(face: bmesh.types.BMFace) -> Finish:
        centre = face.calc_center_median()
        for axis, height, finish in reversed(caps):
            if centre.dot(axis) > height:
                return finish
        if abs(centre.x) < ROAD_HALF_WIDTH:
            return (LIMESTONE, WORN_LIMESTONE)[math.floor(math.atan2(centre.z, centre.y) * SLABS / math.tau) % 2]
        # By the normal, so that the pieces of a cut facet agree.
        x, y, z = face.normal
        return YOUNG_LEAVES if math.sin(7 * x + 1) + math.sin(6 * y + 3 * z) + math.sin(8 * z) > 0.6 else GRASS

    ball.normal_update()
    world.paint(ball, [finish_of(face) for face in ball.faces])
