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
    "03.halfway": [
        (
            "-p[0] + 9 * p[1] + 9 * p[2] - p[3]",
            "2 * p[0] + 6 * p[1] + 6 * p[2] + 2 * p[3]",
            "not the piece's",
        )
    ],
    "03.closed_pieces": [("len(points) + 1", "len(points)", "back to the first is missing")],
    "03.largest_factor": [("6 *", "3 *", "handles meet")],
    "04.start_velocity": [
        ("first - h_0", "first + h_0", "middle point"),
        ("- h_0 *", "- h_1 *", "swapped"),
    ],
    "04.knots_for": [("[0], ", "", "first knot"), ("** alpha", "** (2 * alpha)", "squared")],
    "05.part": [("a / b", "a", "Rescale $a$"), (")[1]", ")[0]", "before $a$")],
    "05.distance_to_segment": [
        ("np.clip(along, 0, 1)", "along", "whole line"),
        ("chord.any()", "True", "NaN"),
    ],
    "05.step_error": [("8 *", "4 *", "half is missing")],
    "06.ray_parameter": [("a - o", "o - a", "sign is wrong")],
    "06.can_prune": [
        (" or (ahead < 0).all()", "", "behind"),
        ("sides > 0", "sides >= 0", "strictly"),
    ],
    "06.bisect": [("(f(low) > 0)", "False", "falling"), ("range(60)", "range(10)", "wrong result")],
}
