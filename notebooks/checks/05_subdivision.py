"""Checks for "Subdivision"."""

import numpy as np
import sympy

from lecturelib.exercises import exercise, formula, function
from lecturelib.exercises.examples import ARCH, scattered, two_curves
from lecturelib.exercises.tables import Function
from lecturelib.figures import Dots, Line
from lecturelib.figures.marks import Mark
from lecturelib.geometry import curve, flatten, frames, hull
from lecturelib.geometry.arrays import Array


@exercise("05.part")
def part(answer: Function) -> None:
    def truth(points: Array, a: float, b: float) -> Array:
        return curve.pieces(points, [a, b])[0]

    rescale = "The second cut is on a shorter curve, whose own parameter runs from 0 to 1. Rescale"
    function(
        answer,
        truth,
        [(ARCH, 0.25, 0.5), (ARCH, 0.0, 0.7), (scattered(4, 3), 0.4, 1.0)],
        {
            f"{rescale} $a$.": lambda p, a, b: truth(p, a * b, b),
            f"{rescale} $b$.": lambda p, a, b: truth(p, a, a + b * (1 - a)),
            "That is the part before $a$. Keep the other one.": lambda p, a, b: truth(p, 0, a),
        },
        two_curves,
    )


@exercise("05.distance_to_segment")
def distance_to_segment(answer: Function) -> None:
    def truth(x: Array, a: Array, b: Array) -> float:
        return flatten.chord_distances(np.array([a, x, b]))[1]

    def draw(result: Array, expected: Array, x: Array, a: Array, b: Array) -> list[Mark]:
        angles = np.linspace(0, 2 * np.pi, 80)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        return [
            Line([a, b]),
            Line(x + expected * circle, "truth", "the distance expected"),
            Line(x + result * circle, "wrong", "yours"),
            *(Dots(point, label=name) for point, name in zip([x, a, b], "xab")),
        ]

    a, b = np.array([[0.0, 0], [4, 0]])
    cases = [(np.array(x, float), a, b) for x in [(1, 2), (7, 4), (-3, 1), (6, 0)]]
    function(
        answer,
        truth,
        [*cases, (b + 1, a, a), *map(tuple, scattered(6, 3, 2))],
        {
            "That is the distance to the whole line. The segment stops at its ends.": (
                lambda x, a, b: abs(hull.cross(frames.unit(b - a), x - a))
            ),
            "That is the square of the distance.": lambda *case: truth(*case) ** 2,
        },
        draw,
    )


@exercise("05.step_error")
def step_error(answer: Function) -> None:
    a, n = sympy.symbols("a n", positive=True)
    start, middle, end = (a * u**2 / 2 for u in (0, 1 / (2 * n), 1 / n))
    truth = (start + end) / 2 - middle
    mistakes = {
        "The parabola is $a u^2/2$: a half is missing.": 2 * truth,
        "A distance is positive. Subtract the other way round.": -truth,
    }
    formula(answer, [a, n], truth, mistakes)
