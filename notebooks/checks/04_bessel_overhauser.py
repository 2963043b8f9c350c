"""Checks for "Bessel-Overhauser splines"."""

import numpy as np
import sympy

from lecturelib.exercises import exercise, formula, function
from lecturelib.exercises.examples import scattered
from lecturelib.exercises.tables import Function
from lecturelib.geometry.arrays import Array


@exercise("04.start_velocity")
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
    formula(answer, [h0, h1, first, second], velocity.subs(u, 0), mistakes)


@exercise("04.knots_for")
def knots_for(answer: Function) -> None:
    def truth(points: Array, alpha: float) -> Array:
        return np.cumsum([0, *np.linalg.norm(np.diff(points, axis=0), axis=1) ** alpha])

    steps = np.array([[0, 0], [3, 4], [3, 5], [12, 5]], float)
    function(
        answer,
        truth,
        [(steps, 1), (steps, 0.5), (steps, 0), (scattered(6, 3), 0.3)],
        {
            "Those are the durations. Add them up.": lambda p, a: np.diff(truth(p, a)),
            "The first knot, 0, is missing.": lambda p, a: truth(p, a)[1:],
            "The distances are squared. Take their roots.": lambda p, a: truth(p, 2 * a),
            "Raise each distance to the power *before* adding.": lambda p, a: truth(p, 1) ** a,
        },
    )
