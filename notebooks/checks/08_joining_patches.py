"""Checks for "Joining patches"."""

import numpy as np
import sympy

from lecturelib.exercises import exercise, formula, function
from lecturelib.exercises.examples import DOME, U, scattered
from lecturelib.exercises.tables import Function
from lecturelib.figures import Line, Surface
from lecturelib.figures.marks import Mark
from lecturelib.geometry import joins, patch
from lecturelib.geometry.arrays import Array


@exercise("08.make_smooth", barred=[joins.make_c1, joins.make_g1])
def make_smooth(answer: Function) -> None:
    def draw(result: Array, expected: Array, left: Array, _: Array) -> list[Mark]:
        return [
            Surface(patch.grid(left, U[::5], U[::5]), name="left"),
            Surface(patch.grid(result, U[::5], U[::5]), role="wrong", name="yours"),
            Line(patch.transposed([*left[2:], *result[:2]]), "detail", "legs at the seam"),
        ]

    function(
        answer,
        joins.make_c1,
        [(DOME, DOME + [3.5, 0, 0.5]), tuple(scattered(2, 4, 4, 3))],
        {
            "That is only C⁰. The second row has to move too.": joins.make_c0,
            "That folds the surface back. The new legs should carry straight on.": (
                lambda left, right: np.array([left[3], left[2], *right[2:]])
            ),
            "The second row is right, but the first must lie on the seam.": (
                lambda left, right: np.array([right[0], *joins.make_c1(left, right)[1:]])
            ),
        },
        draw,
    )


@exercise("08.inner_point")
def inner_point(answer: Function) -> None:
    symbols = c, q_u, q_v, q_uv = sympy.symbols("c q_u q_v q_uv")
    flat = c + q_u / 3 + q_v / 3
    mistakes = {
        "That is the point with no twist. Add the twist's share.": flat,
        "Twist is two derivatives, and each brings a factor 3.": flat + q_uv / 3,
        "A leg of the net is only a third of the derivative.": c + q_u + q_v + q_uv / 9,
    }
    formula(answer, symbols, flat + q_uv / 9, mistakes, points=symbols)


# The tests try these. Each is another right way to write the solution.
RIGHT = {
    "08.make_smooth": [
        "return [left[3], left[3] + (left[3] - left[2]), right[2], right[3]]",
        """
        result = joins.make_c0(left, right)
        for j in range(4):
            result[1, j] = 2 * left[3, j] - left[2, j]
        return result
        """,
    ],
    "08.inner_point": [
        "return c + 1 / 3 * (q_u + q_v) + 1 / 9 * q_uv",
        "return [c[k] + (3 * q_u[k] + 3 * q_v[k] + q_uv[k]) / 9 for k in range(3)]",
        """
        c += (q_u + q_v) / 3
        return c + q_uv / 9
        """,
    ],
}
# (an answer, the advice due), or (text of the solution, a slip in its place, the advice due)
WRONG = {
    "08.make_smooth": [
        ("2 * left[3] - left[2]", "left[2]", "folds"),
        (".copy()", "", "changes"),
        ("return joins.make_c1(left, right)", "would do the job"),
        ("return joins.make_g1(left, right, 1)", "would do the job"),
        ("2 * left[3] - left[2]", "right[0] + left[3] - left[2]", "wrong result"),
        ("right.copy()", "right + (left[3] - right[0])", "wrong result"),
    ],
    "08.inner_point": [
        ("/ 9", "/ 3", "two derivatives"),
        ("return c + 0.333 * (q_u + q_v) + q_uv / 9", "formula gives"),
    ],
}
