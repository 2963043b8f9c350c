"""Checks for "Start here"."""

import sympy

from lecturelib.exercises import exercise, formula, function
from lecturelib.exercises.examples import ARCH, scattered, two_curves
from lecturelib.exercises.tables import Function


@exercise("00.halfway")
def halfway(answer: Function) -> None:
    a, b = sympy.symbols("a b")
    mistakes = {
        "That is half of the step from $a$ to $b$. The step has to start at $a$.": (b - a) / 2,
        "That is the sum of the points. Their average is half of it.": a + b,
    }
    formula(answer, [a, b], (a + b) / 2, mistakes, points=[a, b])


@exercise("00.backwards")
def backwards(answer: Function) -> None:
    function(
        answer,
        lambda points: points[::-1],
        [(ARCH,), *((scattered(count, 2),) for count in (6, 2, 3, 7))],
        {
            "That swaps $x$ and $y$. The points are the *rows*.": lambda p: p[:, ::-1],
            "That reverses the coordinates as well as the points.": lambda p: p[::-1, ::-1],
            "That turns the curve about the origin, but keeps its direction.": lambda p: -p,
        },
        two_curves,
    )


# The tests try these. Each is another right way to write the solution.
RIGHT = {
    "00.halfway": [
        "return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]",
        "return a + 0.5 * (b - a)",
        "return np.mean([a, b], axis=0)",
        "return tuple(math.fsum(pair) / 2 for pair in zip(a, b))",
        "return curve.lerp(a, b, 0.5)",
    ],
    "00.backwards": [
        "return np.flipud(points)",
        "return [list(point) for point in reversed(points)]",
    ],
}
# (an answer, the advice due), or (text of the solution, a slip in its place, the advice due)
WRONG = {
    "00.halfway": [
        ("(a + b) / 2", "(b - a) / 2", "has to start at"),
        ("(a + b) / 2", "0.4 * (a + b)", "$b = 1$"),
        ("return ", "", "`return` missing"),
        ("return [(a[0] + b[0]) / 2, (a[1] - b[1]) / 2]", "formula gives"),
        ("return np.mean([a, b])", "shape"),
        ("return (a + b) // 2", "formula gives"),
        ("return a + abs(b - a) / 2", "formula gives"),
        ("return str((a + b) / 2)", "should be numbers"),
    ],
    "00.backwards": [
        ("[::-1]", "[:, ::-1]", "swaps"),
        ("[::-1]", "[[3, 2, 1, 0]]", "shape"),
        ("return np.flip(points)", "as well as"),
        ("return points[np.argsort(-points[:, 0])]", "wrong result"),
    ],
}
