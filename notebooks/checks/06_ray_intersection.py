"""Checks for "Ray intersection"."""

import math

import numpy as np

from lecturelib import symbolic
from lecturelib.exercises import exercise, formula, function
from lecturelib.exercises.examples import ARCH
from lecturelib.exercises.tables import Function
from lecturelib.figures import Arrow, Polygon
from lecturelib.figures.marks import Mark
from lecturelib.geometry import hull, rays
from lecturelib.geometry.arrays import Array
from lecturelib.geometry.hull import cross


@exercise("06.ray_parameter")
def ray_parameter(answer: Function) -> None:
    a, b, o, d = (symbolic.points(name, 1, dimension=2)[0] for name in "abod")
    truth = cross(a - o, b - a) / cross(d, b - a)
    mistakes = {
        "The sign is wrong. Swapping the factors of a cross product negates it.": -truth,
        "That is $u$, the place on the segment.": cross(d, a - o) / cross(d, a - b),
    }
    formula(answer, [a, b, o, d], truth, mistakes)


@exercise("06.can_prune")
def can_prune(answer: Function) -> None:
    def reasons(*ray: Array) -> Array:
        """All to the left, all to the right, all behind."""
        ahead, left = rays.in_ray_frame(*ray).T
        return np.array([all(left > 0), all(left < 0), all(ahead < 0)])

    def draw(_: Array, __: Array, points: Array, origin: Array, direction: Array) -> list[Mark]:
        return [Polygon(hull.convex(points)), Arrow(origin, 3 * direction)]

    origins = [(-2, 2), (-2, -1), (-2, 5), (10, 2), (3, 2), (-2, 4), (-2, 0), (8, 2)]
    cases = [(ARCH, np.array(origin, float), np.array([1.0, 0])) for origin in origins]
    cases += [(ARCH, np.array([-1.0, 1]), np.array([1.0, y])) for y in (0.5, 3, -2)]
    function(
        answer,
        lambda *ray: reasons(*ray).any(),
        cases,
        {
            "This ray touches a control point, so the curve may be hit. Compare strictly.": (
                lambda *ray: 1 if not rays.in_ray_frame(*ray)[:, 1].all() else np.nan
            ),
            "A point level with the origin is not behind it. Compare strictly.": (
                lambda *ray: 1 if not rays.in_ray_frame(*ray)[:, 0].all() else np.nan
            ),
            "These points are all behind the origin.": lambda *ray: reasons(*ray)[:2].any(),
            "These points are all to the right of the ray.": lambda *ray: reasons(*ray)[::2].any(),
            "These points are all to the left of the ray.": lambda *ray: reasons(*ray)[1:].any(),
        },
        draw,
    )


@exercise("06.bisect")
def bisect(answer: Function) -> None:
    def square_minus_two(u: float) -> float:
        return u * u - 2

    def falling_line(u: float) -> float:
        return 0.5 - u

    roots: dict[Function, float] = {
        square_minus_two: 2**0.5,
        math.cos: math.pi / 2,
        falling_line: 0.5,
    }
    function(
        answer,
        lambda f, low, high: roots[f],
        [(square_minus_two, 0.0, 2.0), (math.cos, 0.0, 2.0), (falling_line, 0.0, 1.0)],
        {
            f"The search ran to `{name}`. `f` may be falling, or exactly 0 at the middle.": end
            for name, end in [("low", lambda f, low, _: low), ("high", lambda f, _, high: high)]
        },
    )
