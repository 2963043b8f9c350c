"""Checks for "Bessel-Overhauser splines"."""

import numpy as np
import sympy

from lecturelib.exercises import exercise, formula, function
from lecturelib.exercises.examples import scattered
from lecturelib.exercises.tables import Function
from lecturelib.geometry import spline
from lecturelib.geometry.arrays import Array


@exercise("04.start_velocity", barred=[spline])
def start_velocity(answer: Function) -> None:
    h0, h1 = sympy.symbols("h_0 h_1", positive=True)
    first, second, u = sympy.symbols("first second u")
    samples = [(0, 0), (h0, h0 * first), (h0 + h1, h0 * first + h1 * second)]
    velocity = sympy.interpolate(samples, u).diff(u)
    mistakes = {
        "That is the velocity at the middle point. Go back in time.": velocity.subs(u, h0),
        "That is the velocity halfway along the first piece.": first,
        "That holds for equal durations only.": (3 * first - second) / 2,
        "The durations are swapped.": first - h1 * (second - first) / (h0 + h1),
    }
    formula(answer, [h0, h1, first, second], velocity.subs(u, 0), mistakes, points=[first, second])


@exercise("04.knots_for", barred=[spline])
def knots_for(answer: Function) -> None:
    def truth(points: Array, alpha: float) -> Array:
        return np.cumsum([0, *np.linalg.norm(np.diff(points, axis=0), axis=1) ** alpha])

    steps = np.array([[0, 0], [3, 4], [3, 5], [12, 5]], float)
    function(
        answer,
        truth,
        [(steps, 1), (steps, 0.5), (steps, 0), (scattered(6, 2), 0.3), (scattered(2, 2), 1)],
        {
            "Those are the durations. Add them up.": lambda p, a: np.diff(truth(p, a)),
            "The first knot, 0, is missing.": lambda p, a: truth(p, a)[1:],
            "The distances are squared. Take their roots.": lambda p, a: truth(p, 2 * a),
            "Raise each distance to the power *before* adding.": lambda p, a: truth(p, 1) ** a,
        },
    )


# The tests try these. Each is another right way to write the solution.
RIGHT = {
    "04.start_velocity": [
        "return ((2 * h_0 + h_1) * first - h_0 * second) / (h_0 + h_1)",
        "return [a - h_0 * (b - a) / (h_0 + h_1) for a, b in zip(first, second)]",
        """
        if h_0 + h_1 < 1e-12:
            return first
        return curve.lerp(first, second, -h_0 / (h_0 + h_1))
        """,
    ],
    "04.knots_for": [
        """
        knots = [0]
        for (x, y), (a, b) in zip(points, points[1:]):
            knots.append(knots[-1] + math.hypot(a - x, b - y) ** alpha)
        return knots
        """,
    ],
}
# (an answer, the advice due), or (text of the solution, a slip in its place, the advice due)
WRONG = {
    "04.start_velocity": [
        ("first - h_0", "first + h_0", "middle point"),
        ("- h_0 *", "- h_1 *", "swapped"),
        ("return spline.bessel_overhauser([first, second, first]).velocity(0)", "would do the job"),
    ],
    "04.knots_for": [
        ("[0], ", "", "first knot"),
        ("** alpha", "** (2 * alpha)", "squared"),
        ('return spline.bessel_overhauser(points, "chord", "reflect").knots', "would do the job"),
        ("** alpha", "** 0.5", "wrong result"),
        ("axis=1)", "1, axis=1)", "wrong result"),
    ],
}
