"""Slips that students make: (text of the solution, what they write instead, the advice due)."""

WRONG = {
    "00.halfway": [
        ("(a + b) / 2", "(b - a) / 2", "has to start at"),
        ("(a + b) / 2", "0.5 * (a + b)", "Rational(1, 2)"),
        ("return ", "", "`return` missing"),
    ],
    "00.backwards": [("[::-1]", "[:, ::-1]", "swaps"), ("[::-1]", "[[3, 2, 1, 0]]", "shape")],
    "01.quartic_weight": [("4 * ", "", "binomial"), ("** 3", "** 2", "the formula gives")],
    "01.bezier_point": [
        ("range(n + 1)", "range(n)", "last point is left out"),
        ("len(points) - 1", "3", "exception"),
        ("i, u)", "i, 1 - u)", "backwards"),
    ],
    "01.through_three": [("2 * m - (a + b) / 2", "m", "does not pass through")],
    "01.turned": [(".T", "", "clockwise"), ("points[0] + ", "", "Add $p_0$ back")],
    "02.de_casteljau": [
        ("while", "if", "after one round"),
        ("> 1", "> 2", "a round early"),
        ("points[0]", "points", "list of one point"),
        (
            "points = reduce(points, u)",
            "points[:-1] = reduce(points, u); points = points[:-1]",
            "changes",
        ),
    ],
    "02.start_acceleration": [("6 *", "9 *", "second factor is 2")],
    "02.end_direction": [
        ("step.any()", "True", "last point that differs"),
        ("points[3] - earlier", "earlier - points[3]", "back along"),
    ],
}
