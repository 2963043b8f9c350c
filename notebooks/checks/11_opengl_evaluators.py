"""Checks for "OpenGL's evaluators"."""

import numpy as np
import sympy

from lecturelib import gl, models
from lecturelib.exercises import Wrong, exercise, formula, function
from lecturelib.exercises.examples import EVALUATORS, scattered
from lecturelib.exercises.tables import Function, numbers
from lecturelib.geometry import curve
from lecturelib.geometry.arrays import Array


@exercise("11.draw_on_piece", barred=EVALUATORS)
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
        [
            (models.classroom_curve(), 2.0, 4.0, 2.5),
            (scattered(3, 3), -1.0, 0.5, 0.25),
            (scattered(6, 3), 3.0, 3.5, 3.5),
            (scattered(2, 3), 0.0, 5.0, 1.0),
        ],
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
        [(4, 4, 3), (3, 5, 3), (6, 2, 4), (2, 7, 2)],
        {
            "Those put the *second* index along $u$.": (
                lambda rows, columns, size: (size, columns * size)
            ),
            "One row holds `columns` points.": lambda rows, columns, size: (rows * size, size),
            "Strides count floats, not points.": lambda rows, columns, size: (columns, 1),
        },
    )


@exercise("11.circle_weight")
def circle_weight(answer: Function) -> None:
    weight, truth = numbers(answer, []), sympy.sqrt(2) / 2
    if weight.size != 1 or not np.isfinite(weight).all():
        raise Wrong("Return one number, the weight.")
    # These come first, since a failed proof would show the right weight.
    w = weight.item()
    if abs(w + float(truth)) < 1e-3:
        raise Wrong("That draws the other three quarters of the circle. Take the positive weight.")
    if abs(w - float(truth)) > 0.01:
        middle = f"{(1 + 2 * w) / (2 + 2 * w):.4g}" if w != -1 else "infinite"
        raise Wrong(f"With that weight both coordinates of $q(1/2)$ are {middle}, not 0.7071.")
    if abs(w - float(truth)) > 1e-12:
        raise Wrong("That is close, but rounded. Write the exact number, with `sympy.sqrt`.")
    formula(answer, [], truth)


# The tests try these. Each is another right way to write the solution.
RIGHT = {
    "11.draw_on_piece": [
        """
        glEnable(GL_MAP1_VERTEX_3)
        glMap1d(GL_MAP1_VERTEX_3, a, b, points.tolist())
        glBegin(GL_POINTS)
        glEvalCoord1d(u)
        glEnd()
        """,
    ],
    "11.strides": [
        "return [size * columns, size]",
        "return np.array(np.empty((rows, columns, size)).strides[:2]) / 8",
    ],
    "11.circle_weight": [
        "return 0.5 * sympy.sqrt(2)",
        "return 1 / sympy.sqrt(2)",
        "return sympy.cos(sympy.pi / 4)",
        "return math.sqrt(0.5)",
        "return sympy.sqrt(0.5)",
        """
        root = sympy.sqrt(2)
        return (root - 1) / (2 - root)
        """,
    ],
}
# (an answer, the advice due), or (text of the solution, a slip in its place, the advice due)
WRONG = {
    "11.draw_on_piece": [
        ("a, b, points", "0, 1, points", "still 0 to 1"),
        ("glEnable(GL_MAP1_VERTEX_3)", "", "enabled"),
        ("glEnd()", "", "never closed"),
        ("GL_POINTS", "GL_LINE_STRIP", "Only points"),
        ("glEvalCoord1f(u)", "pass", "Do not open a canvas"),
        (
            "glEvalCoord1f(u)",
            "glVertex3f(*curve.evaluate(points, (u - a) / (b - a)))",
            "would do the job",
        ),
        ("a, b, points", "a, b, points[:4]", "wrong result"),
    ],
    "11.strides": [
        ("columns * size", "rows * size", "One row"),
        ("columns * size, size", "size, columns * size", "second"),
        ("return columns * 3, 3", "wrong result"),
        ("return columns, 1", "count floats"),
    ],
    "11.circle_weight": [
        ("return 0.7071", "rounded"),
        (" / 2", "", "both coordinates"),
        ("return ", "return -", "positive"),
        ("return -1", "infinite"),
        ('return sympy.Symbol("w")', "numbers"),
    ],
}
