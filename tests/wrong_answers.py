"""Slips that students make: (text of the solution, what they write instead, the advice due)."""

WRONG = {
    "00.halfway": [
        ("(a + b) / 2", "(b - a) / 2", "has to start at"),
        ("(a + b) / 2", "0.4 * (a + b)", "$b = 1$"),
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
        ("step.any()", "step.all()", "wrong result"),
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
        ("ahead < 0", "ahead <= 0", "level with"),
        (" or (ahead < 0).all()", "", "behind"),
        ("sides > 0", "sides >= 0", "strictly"),
    ],
    "06.bisect": [("(f(low) > 0)", "False", "falling"), ("range(60)", "range(10)", "wrong result")],
    "07.patch_point": [("v), u)", "u), v)", "swapped")],
    "07.untwisted": [("p[2, 3] + p[3, 2] - p[3, 3]", "p[3, 3] - p[2, 3] - p[3, 2]", "misprint")],
    "07.corner_normal": [
        (" / np.linalg.norm(normal)", "", "length 1"),
        ("return ", "return -", "other side"),
    ],
    "08.make_smooth": [("2 * left[3] - left[2]", "left[2]", "folds"), (".copy()", "", "changes")],
    "08.inner_point": [("/ 9", "/ 3", "two derivatives")],
    "09.two_triangles": [
        ("net[3, 3], net[0, 3]", "net[0, 3], net[3, 3]", "second triangle is clockwise")
    ],
    "09.straightened": [(".max()", ".mean()", "leave it"), ("< delta", "> delta", "straighten it")],
    "09.count_open_edges": [("frozenset", "tuple", "opposite orders")],
    "10.can_cull": [
        ("net.reshape", "net[::3, ::3].reshape", "all sixteen"),
        (".all(axis=0).any()", ".any(axis=1).all()", "*same*"),
        (".all(axis=0)", "", "not enough"),
    ],
    "10.boxes_tested": [("4 * ", "", "four quarters")],
    "11.draw_on_piece": [
        ("a, b, points", "0, 1, points", "still 0 to 1"),
        ("glEnable(GL_MAP1_VERTEX_3)", "", "enabled"),
        ("glEnd()", "", "never closed"),
        ("GL_POINTS", "GL_LINE_STRIP", "Only points"),
        ("glEvalCoord1f(u)", "pass", "Do not open a canvas"),
    ],
    "11.strides": [
        ("columns * size", "rows * size", "One row"),
        ("columns * size, size", "size, columns * size", "second"),
    ],
    "11.circle_weight": [
        ("sympy.sqrt(2)", "2**0.5", "rounded"),
        (" / 2", "", "both coordinates"),
        ("return ", "return -", "positive"),
    ],
    "12.catmull_rom": [
        ("/ 6.0", "* (1 / 6)", "`1 / 6` is 0"),
        ("p1) / 6.0;", "p9) / 6.0;", "line 5"),
    ],
    "12.mended_tangent": [
        ("p3 - p1", "p1 - p3", "points back"),
        ("t < 0.5", "true", "wrong result"),
        ("v == vec3(0.0)", "v.x == 0.0", "wrong result"),
    ],
    "12.exact_ends": [
        ("t == 0.0 ? a : t == 1.0 ? b : mix(a, b, t)", "a + t * (b - a)", "lost in rounding"),
        ("t == 0.0", "t < 0.01", "wrong result"),
    ],
    "13.split_cubic": [
        ("t0, s1, r2, p[3]", "p[3], r2, s1, t0", "backwards"),
        ("s1, r2", "s1, r1", "neither"),
    ],
    "13.level_by_length": [
        ("distance(c, d)", "distance(a, b) * 3.0", "cracks"),
        ("(distance(a, b) + distance(c, d)) + distance(b, c)", "distance(a, d)", "chord"),
        ("/ tolerance;", "/ tolerance + max(inner - 9.0, 0.0);", "wrong result"),
    ],
    "14.reach": [("height /", "height * roughness /", "first move")],
    "14.twist_estimate": [("/ 4", "/ 2", "divides by 2")],
    "14.landscape": [
        ("seed, 3", "0, 3", "Two seeds"),
        ("+ rough,", "+ np.random.default_rng().random(x.shape),", "One seed"),
        ("volcano + rough", "0 * x", "flat"),
        ("XS, XS)\n    ###", "XS, XS) ** 3\n    ###", "crease"),
        ("XS, XS)\n    ###", "XS, XS)[::2]\n    ###", "do not meet"),
    ],
    "15.velocity": [
        (
            "h_before * v_after + h_after * v_before",
            "h_after * v_after + h_before * v_before",
            "printed",
        )
    ],
    "15.flatness_vector": [("+ p[3]", "- p[3]", "printed")],
    "15.fooling_curve": [("-5", "5", "not fooled"), ("5]", "1]", "strays only")],
    "15.twists": [
        ("+ p[0, 2]", "- p[0, 2]", "(0,1)$: The last sign"),
        ("p[3, 1]", "p[2, 1]", "cancels itself"),
    ],
    "15.always_smooth": [
        ("== max(factors) ", "", "Unequal"),
        (" > 0", "", "folds"),
        ("> 0", ">= 0", "no legs"),
    ],
}
