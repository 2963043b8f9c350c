"""Checks for "De Casteljau's algorithm"."""

import numpy as np

from lecturelib import symbolic
from lecturelib.exercises import exercise, formula, function
from lecturelib.exercises.examples import ARCH, U, point_on_curve, scattered
from lecturelib.exercises.tables import Function
from lecturelib.figures import Arrow, Line
from lecturelib.figures.marks import Mark
from lecturelib.geometry import curve, frames
from lecturelib.geometry.arrays import Array


@exercise("02.de_casteljau")
def de_casteljau(answer: Function) -> None:
    def after(rounds: int) -> Function:
        return lambda points, u: curve.reductions(points, u)[min(rounds, len(points) - 1)][0]

    function(
        answer,
        curve.de_casteljau,
        [(ARCH, 0.25), (scattered(6, 2), 0.6), (scattered(2, 3), 0.3), (scattered(1, 2), 0.5)],
        {
            "The curve runs backwards: $u$ and $1-u$ are swapped.": (
                lambda points, u: curve.evaluate(points, 1 - u)
            ),
            "That stops after one round. Go on until one point is left.": after(1),
            "That stops a round early.": lambda points, u: curve.evaluate(points[:-1], u),
            "Three rounds suit a cubic only. Go on until one point is left.": after(3),
            "That is a list of one point. Return the point itself.": (
                lambda points, u: curve.evaluate(points, [u])
            ),
        },
        point_on_curve,
    )


@exercise("02.start_acceleration")
def start_acceleration(answer: Function) -> None:
    p = symbolic.points("p", 4)
    bend = p[0] - 2 * p[1] + p[2]
    mistakes = {
        "$q'$ is a quadratic, so the second factor is 2, not 3.": 9 * bend,
        "Each derivative brings its own factor. One is missing.": 3 * bend,
        "Each derivative brings a factor, the degree. Both are missing.": bend,
        "That is $q'(0)$. Differentiate once more.": 3 * (p[1] - p[0]),
        "That is $q''(1)$.": 6 * (p[1] - 2 * p[2] + p[3]),
    }
    formula(answer, [p], curve.derivative(curve.derivative(p))[0], mistakes)


@exercise("02.end_direction")
def end_direction(answer: Function) -> None:
    def draw(result: Array, expected: Array, points: Array) -> list[Mark]:
        return [
            Line(curve.evaluate(points, U)),
            Arrow(points[-1], 2 * expected, "second", "expected"),
            Arrow(points[-1], 2 * frames.unit(result), "rival", "yours"),
        ]

    def last_leg(points: Array) -> Array:
        return (points[3] - points[2]) / np.linalg.norm(points[3] - points[2])

    function(
        answer,
        lambda points: frames.tangent(points, 1),
        [
            (ARCH,),
            (ARCH[[0, 1, 3, 3]],),
            (ARCH[[1, 3, 3, 3]],),
            (ARCH[[1, 2, 0, 3]],),
            (scattered(4, 2),),
        ],
        {
            "That points back along the curve.": lambda p: -frames.tangent(p, 1),
            "The direction is right. Now make its length 1.": lambda p: p[3] - p[2],
            "Here $p_2 = p_3$. Go back to the last point that differs from $p_3$.": last_leg,
            "That is the chord. The curve arrives from the last point that differs from $p_3$.": (
                lambda p: frames.unit(p[3] - p[0])
            ),
        },
        draw,
    )
