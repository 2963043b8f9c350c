"""Checks for "OpenGL's evaluators"."""

import numpy as np
import sympy

from lecturelib import gl, models
from lecturelib.exercises import Wrong, exercise, function
from lecturelib.exercises.examples import scattered
from lecturelib.exercises.tables import Function, call
from lecturelib.geometry import curve
from lecturelib.geometry.arrays import Array
from lecturelib.symbolic import verify


@exercise("11.draw_on_piece")
def draw_on_piece(answer: Function) -> None:
    def caught(points: Array, a: float, b: float, u: float) -> Array:
        try:
            with gl.captured(1) as vertices:
                answer(points, a, b, u)
        except gl.CallError as error:
            advice = "OpenGL did not make one point. Do not open a canvas: the check has."
            raise Wrong(
                "There is a mistake in a call." if error.line else advice, str(error)
            ) from None
        return vertices[0, :3]

    function(
        caught,
        lambda points, a, b, u: curve.evaluate(points, (u - a) / (b - a)),
        [(models.classroom_curve(), 2.0, 4.0, 2.5), (scattered(3, 3), -1.0, 0.5, 0.25)],
        {
            "The domain is still 0 to 1. Give the map the knots.": lambda p, a, b, u: (
                curve.evaluate(p, u)
            )
        },
        tolerance=1e-5,
    )


@exercise("11.strides")
def strides(answer: Function) -> None:
    function(
        answer,
        lambda *shape: np.empty(shape, np.uint8).strides[:2],
        [(4, 4, 3), (3, 5, 3), (6, 2, 4)],
        {
            "Those put the *second* index along $u$.": lambda rows, columns, size: (
                size,
                columns * size,
            ),
            "One row holds `columns` points.": lambda rows, columns, size: (rows * size, size),
            "Strides count floats, not points.": lambda rows, columns, size: (columns, 1),
        },
    )


@exercise("11.circle_weight")
def circle_weight(answer: Function) -> None:
    weight, u = call(answer, []), sympy.Symbol("u")
    x, y, w = curve.evaluate([[1, 0, 1], [weight, weight, weight], [0, 1, 1]], u)
    if sympy.sympify(weight, strict=True).has(sympy.Float):
        raise Wrong(
            "That is a rounded float. Write the exact number, with `sympy.sqrt` of an integer."
        )
    if not verify(x**2 + y**2, w**2):
        middle = sympy.latex(sympy.simplify((x / w).subs(u, sympy.S.Half)))
        raise Wrong(
            f"With that weight both coordinates of $q(1/2)$ are ${middle}$. "
            "Did you divide by the weights' sum?"
        )
    if weight < 0:
        raise Wrong("That draws the other three quarters of the circle. Take the positive weight.")
