"""An independent answer for each kind of problem, worked out from the text of its question.

An oracle gets what the question states as `$name = value$`, and lists one entry for each part:
a value; for a formula, a function of its variables; for a choice, a test of an option's text or
the right letter; and for a design, a test of a candidate.
"""

import re
from collections import Counter
from fractions import Fraction

import arithmetic
import numpy as np
from numpy import array, cross, linspace
from numpy.linalg import norm, solve
from scipy import integrate, interpolate, optimize, spatial
from scipy.spatial.transform import Rotation, Slerp
from worked_examples import bezier, controls, curvature, parabola_velocity, patch, rational, spline

DENSE = linspace(0, 1, 2001)


class Stated(dict):
    """`g.u` is the stated u. `g.p` is the stated p, or else p_0, p_1 and so on as an array."""

    def __init__(self, text, sketch=None):
        self.text, self.sketch = text, sketch
        for name, side in re.findall(r"\$([^$=]+) = ([^$=]+)\$", text):
            self[re.sub("[{}]", "", name)] = arithmetic.value(side)

    def __getattr__(self, name):
        numbered = [
            value for key, value in sorted(self.items()) if re.fullmatch(rf"{name}_\d", key)
        ]
        return self[name] if name in self else array(numbered)


def turn(a, b):
    return a[0] * b[1] - a[1] * b[0]


def near(a, b):
    return np.allclose(a, b, atol=1e-6)


def same_way(a, b):
    return norm(a) > 0 and near(a / norm(a), b / norm(b))


def starts(text):
    return lambda option: option.startswith(text)


def root(function, low=0, high=1):
    return optimize.brentq(function, low, high, xtol=1e-14)


def lerp(a, b, t):
    return np.interp(t, [0, 1], [a, b])


def fewest(is_enough):
    return next(n for n in range(1, 999) if is_enough(n))


def largest_bend(values):
    return np.abs(bezier(*values)(DENSE, 2)).max()


def fitted_points(knots, function, degree):
    us = linspace(knots[degree], knots[-degree - 1], 60)
    return interpolate.make_lsq_spline(us, function(us), array(knots, float), degree).c


def net_of(z):
    return array([[[i, j, height] for j, height in enumerate(row)] for i, row in enumerate(z)])


def turned(q):
    return Rotation.from_quat(np.roll(q, -1))


def sketched_fault(g):
    p, [drawn] = array(g.sketch.polygons[0], float), g.sketch.curves
    start, leg = drawn[1] - drawn[0], p[1] - p[0]
    faults = {
        "It does not end": norm(drawn[-1] - p[3]) > 0.5,
        "It does not start": start @ leg < 0.9 * norm(start) * norm(leg),
        "It leaves": (spatial.Delaunay(p).find_simplex(drawn[1:-1], tol=0.05) < 0).any(),
    }
    [fault] = [text for text, is_there in faults.items() if is_there] or ["None"]
    return [starts(fault)]


def first_wrong_step(g):
    theirs, q = Stated(g.text), bezier(*g.p)
    v = q(g.u, 1)
    truths = [
        (theirs.d, q([0, 1], 1)),
        (theirs.w, [1 - g.u, g.u]),
        (theirs.v, v),
        (theirs.S, v @ v),
    ]
    return ["ABCD"[[near(*pair) for pair in truths].index(False)]]


def continuity(g):
    a, b = bezier(*g.p), bezier(*g.r)
    holds = [same_way(a(1, 1), b(0, 1)), near(a(1, 1), b(0, 1)), near(a(1, 2), b(0, 2)), False]
    return ["ABCD"[holds.index(False)]]


def seam(g):
    rows = [[[x, y, z] for y, z in enumerate(row)] for x, row in zip(g.x, g.z)]
    left, right = (
        array([patch(net, 0, v, 1) for v in DENSE[::250]]) for net in (rows[:2], rows[1:])
    )
    along = bezier(*rows[1])(DENSE[::250], 1)
    is_smooth = near(np.linalg.det(np.stack([left, right, along], axis=1)), 0)
    return ["C" if near(left, right) else "B" if is_smooth else "A"]


def crossings(g):
    sides = np.sign([turn(g.d, point) for point in g.p])
    most = np.count_nonzero(np.diff(sides))
    found = np.count_nonzero(np.diff(turn(g.d, bezier(*g.p)(DENSE).T) > 0))
    assert found in (most, most - 2)
    return ["ABCD"[most]]


def counterexample(g):
    formula = (
        re.search(r"is \$(.*?)\$", g.text)[1]
        .replace(r"\,", " ")
        .replace("p_0", "a")
        .replace("p_1", "b")
        .replace("p_2", "c")
    )
    return [lambda p: not near(arithmetic.value(formula, dict(zip("abc", p))), bezier(*p)(g.u))]


def missing_weight(g):
    [gap] = [i for i in range(4) if f"w_{i}" not in g]
    table = bezier(*np.eye(4))(linspace(0, 1, 61), int("velocity" in g.text))
    return [next(row[gap] for row in table if near(np.delete(row, gap), g.w))]


def blossom(g):
    formula = re.search(r"q\(u\) = (.*?)\$", g.text)[1].replace(r"\,", " ")
    points = controls(lambda u: arithmetic.value(formula, {"u": u}), 3)

    def reduced(a, b, c):
        row = points
        for t in (a, b, c):
            row = (1 - t) * row[:-1] + t * row[1:]
        return row[0]

    return [reduced]


def which_knots(g):
    def fits(option):
        knots = arithmetic.value(option.strip("$"))
        us, values = g.sketch.curves[0][:, 0], array([graph[:, 1] for graph in g.sketch.curves]).T
        expected = spline(knots, np.eye(len(knots) - 3))(us)
        return expected.shape == values.shape and near(expected, values)

    return [fits]


def local_control(g):
    knots = range(int(g.m + g.n) + 1)
    moved = [
        u for u in range(int(g.n), int(g.m)) if spline(knots, np.eye(int(g.m)))(u + 0.5)[int(g.i)]
    ]
    return [len(knots), [moved[0], moved[-1] + 1]]


def suits_the_continuity(g, knots):
    orders = {knot: g.n - count for knot, count in Counter(knots).items()}
    is_valid = list(knots) == sorted(knots) and 0 < min(knots) <= max(knots) < g.b
    return is_valid and orders.pop(g.u, None) == g.r and set(orders.values()) == {g.n - 1}


def same_shape(g, w):
    p = [[0, 0], [1, 2], [2, 0]]
    tops = [
        -optimize.minimize_scalar(lambda u, x=x: -rational(p, x)(u)[1], bounds=(0, 1)).fun
        for x in (g.w, np.abs(w) + 1e-12)
    ]
    return min(w) > 0 and near(*tops) and not near(rational(p, w)(0.3), rational(p, g.w)(0.3))


def circular_arc(g):
    radii = g.p - g.c
    apex = g.c + solve(radii, (radii**2).sum(axis=1))
    error = lambda w: norm(rational([g.p[0], apex, g.p[1]], [1, w, 1])(0.3) - g.c) - norm(radii[0])  # noqa: E731
    return [root(error), apex]


def control_height(g):
    slopes = [parabola_velocity([-1, 0, 1], [ends[0], g.z, ends[1]]) for ends in (g.X, g.Y)]
    surface = lambda u, v: g.z + slopes[0] * u + slopes[1] * v + g.w * u * v  # noqa: E731
    return [controls(lambda u: controls(lambda v: surface(u, v), 3), 3)[1, 1]]


def solid_counts(g):
    n = int(g.n)
    if "prism" in g.text:
        faces = [
            range(n),
            range(n, 2 * n),
            *([k, (k + 1) % n, n + (k + 1) % n, n + k] for k in range(n)),
        ]
    else:
        faces = [range(n), *([k, (k + 1) % n, n] for k in range(n))]
    quadrilaterals = sum(map(len, faces))
    return [2 + 2 * quadrilaterals - quadrilaterals, quadrilaterals]  # by Euler's formula


def halves(g):
    low, high = 0, 1
    for half in re.search(r"in turn: (.*?)\.", g.text)[1].split(", "):
        low, high = (low, (low + high) / 2) if half == "left" else ((low + high) / 2, high)
    return [low / (high - low), low]


def triangle_table(g):
    return array(
        [[g.b_200, g.b_110, g.b_101], [g.b_110, g.b_020, g.b_011], [g.b_101, g.b_011, g.b_002]]
    )


def coons(g):
    """A Coons patch is the surface whose second differences in u and v together are zero."""
    in_u, in_v = ([1 - t, -1, t] for t in (g.u, g.v))
    us, vs = ((0, Fraction(t), 1) for t in (g.u, g.v))
    table = array([[g.get(f"q({a},{b})", 0) for b in vs] for a in us])
    return [-(in_u @ table @ in_v)]


def deformation(g):
    axes = [[0, side] for side in g.h]
    lattice = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)
    lattice[(lattice == g.c).all(axis=-1)] += g.d
    return interpolate.interpn(axes, lattice, g.x)


def implicit_parabola(g):
    formulas = re.findall(r"\(u\) = (.*?)\$", g.text.replace(r"\,", " "))
    xs, ys = ([arithmetic.value(formula, {"u": u}) for u in range(3)] for formula in formulas)
    return [lambda x: interpolate.KroghInterpolator(xs, ys)(x)]


def combined_distance(g):
    fields = norm(g.c - g.x, axis=1) - g.r
    if "union" in g.text:
        return [fields.min()]
    return [(fields * [1, -1 if "difference" in g.text else 1]).max()]


ORACLES = {
    "01.bernstein": lambda g: [bezier(*g.p)(g.u)],
    "01.weights": lambda g: [lambda p0, p1, p2: lerp(lerp(p0, p1, g.a), lerp(p1, p2, g.b), g.c)],
    "01.which_polygon": lambda g: [
        lambda option: near(
            bezier(*(g.sketch.points[x] for x in option.split(", ")))(0.25), g.sketch.curves[0][12]
        )
    ],
    "01.impossible": sketched_fault,
    "01.convex_hull": lambda g: list(np.delete(g.p, spatial.ConvexHull(g.p).vertices, axis=0)),
    "01.through_a_point": lambda g: [
        controls(interpolate.KroghInterpolator([0, 0.5, 1], [g.p[0], g.m, g.p[1]]), 2)[1]
    ],
    "01.affine_image": lambda g: [bezier(*(g.p @ g.a.T + g.t))(0.5)],
    "02.triangle": lambda g: [bezier(*points)(g.u) for points in (g.p[:3], g.p[1:], g.p)],
    "02.midpoint": lambda g: [bezier(*g.p)(0.5)],
    "02.velocity": lambda g: [bezier(*g.p)(g.u, 1)],
    "02.derivative_formula": lambda g: [lambda **p: bezier(*p.values())(g.u, 1)],
    "02.wrong_step": first_wrong_step,
    "02.directions": lambda g: [
        lambda p: same_way(bezier(g.p[0], p, p, g.p[1])(0, 1), g.a),
        lambda p: same_way(bezier(g.p[0], p, p, g.p[1])(1, 1), g.b),
    ],
    "03.catmull_rom": lambda g: controls(
        interpolate.CubicHermiteSpline(range(4), g.p, np.gradient(g.p, axis=0)), 3, 1, 2
    )[1:3],
    "03.smooth_join": lambda g: [controls(bezier(*g.p), 3, 1, 2)[1]],
    "03.geometric_join": lambda g: [
        lambda r: same_way(v := 3 * (r - g.p[3]), w := bezier(*g.p)(1, 1)) and not near(v, w)
    ],
    "03.continuity": continuity,
    "03.hermite": lambda g: [interpolate.CubicHermiteSpline([0, 1], g.p, g.v)(0.5)],
    "04.bessel": lambda g: [parabola_velocity(g.u, g.p)],
    "04.handles": lambda g: [
        controls(lambda t: g.p + t * g.v, 3, -g.a, 0)[2],
        controls(lambda t: g.p + t * g.v, 3, 0, g.b)[1],
    ],
    "04.knots": lambda g: [np.cumsum(np.diag(spatial.distance.cdist(g.p, g.p), 1))],
    "04.tangent_weights": lambda g: [lambda **p: parabola_velocity(g.u, list(p.values()))],
    "05.split": lambda g: controls(bezier(*g.p), 3, g.u, 1)[:3],
    "05.part_of_a_quadratic": lambda g: controls(bezier(*g.p), 2, 0, g.u)[1:],
    "05.flatness": lambda g: [
        0.75 * spatial.distance.cdist(g.p[1:3], bezier(*g.p[::3])(DENSE)).min(axis=1).max()
    ],
    "05.equal_steps": lambda g: [fewest(lambda n: largest_bend(g.y) / (8 * n * n) <= g.δ + 1e-12)],
    "05.forward_differences": lambda g: [interpolate.KroghInterpolator(range(4), g.q)(4)],
    "06.hit": lambda g: [u := root(lambda u: bezier(*g.p)(u)[1] - g.y), bezier(*g.p)(u)],
    "06.crossings": crossings,
    "06.two_hits": lambda g: [lambda p: bezier(g.p[0], p, g.p[1])(DENSE)[:, 1].max() > g.y + 1e-9],
    "07.point": lambda g: [patch(net_of(g.z), g.u, g.v)],
    "07.corner_normal": lambda g: [
        cross(*(bezier(g.p_00, p, p, p)(0, 1) for p in (g.p_10, g.p_01)))
    ],
    "07.twist": lambda g: [patch(g.z, g.u, g.v, 1, 1)],
    "07.isoparametric_curve": lambda g: [controls(lambda u: patch(g.z, u, g.v), 2)],
    "08.next_row": lambda g: [
        controls(bezier(0 * g.p_21, 0 * g.p_21, g.p_21, g.p_31), 3, 1, 1 + g.k)[1]
    ],
    "08.seam": seam,
    "08.other_degrees": lambda g: [
        lambda a, b: controls(lambda u: b + u * bezier(*[a] * int(g.m), b)(1, 1), int(g.n))[1]
    ],
    "09.crack": lambda g: [abs(bezier(*g.z)(0.5) - g.z[::3].mean())],
    "09.rounds": lambda g: [
        k := fewest(lambda k: (g.M_uu + 2 * g.M_uv + g.M_vv) * (0.5**k) ** 2 / 8 <= g.δ),
        2 * (2**k) ** 2,
    ],
    "09.open_edges": lambda g: [
        len(
            (edges := {(f[k - 1], f[k]) for f in g.f for k in range(3)})
            - {(b, a) for a, b in edges}
        )
    ],
    "10.cull": lambda g: [
        "ABC"[[(g.p @ [-g.k, 1]).max() < 0, (g.p @ [g.k, 1]).max() < 0, True].index(True)]
    ],
    "10.box_test": lambda g: [
        "ABCD"[
            [*(abs(np.sign(g.p[:, :2]).sum(axis=0)) == 4), g.p[:, 2].max() < 0, True].index(True)
        ]
    ],
    "11.evaluator": lambda g: [
        interpolate.BPoly(array([[g.m[k : k + 3]] for k in (0, 4, 8)]), [g.a, g.b])(g.u)
    ],
    "11.strides": lambda g: [
        np.ravel_multi_index([*map(int, place), 0], [int(g.R), int(g.C), int(g.d)])
        for place in [(1, 0), (g.i, g.j)]
    ],
    "12.horner": lambda g: [[np.polyval(g.a[k:][::-1], g.t) for k in (2, 1, 0)]],
    "12.shader": lambda g: [lambda t: patch([[g.a, g.b], [g.c, g.d]], t, t)],
    "12.rounding": lambda g: [np.float32(2**g.k) + np.float32(g.b) - np.float32(2**g.k)],
    "13.piece": halves,
    "13.level": lambda g: [fewest(lambda n: largest_bend(g.z) / (8 * n * n) <= g.δ / 2 + 1e-12)],
    "14.noise": lambda g: [lerp(g.a * (t := g.x % 1), g.b * (t - 1), bezier(0, 0, 0, 1, 1, 1)(t))],
    "14.control_height": control_height,
    "15.counterexample": counterexample,
    "15.missing_weight": missing_weight,
    "16.power_form": lambda g: [lambda u: bezier(*g.p)(u)],
    "16.from_conditions": lambda g: [
        lambda u: interpolate.CubicHermiteSpline(
            [0, 1], [g["f(0)"], g["f(1)"]], [g["f'(0)"], g["f'(1)"]]
        )(u)
    ],
    "16.change_of_basis": lambda g: [
        lambda **points: controls(
            interpolate.KroghInterpolator([0, g.u, 1], list(points.values())), 2
        )[1]
    ],
    "16.elevate": lambda g: controls(bezier(*g.p), 3)[1:3],
    "16.blossom": blossom,
    "16.part": lambda g: [controls(bezier(*g.p), 2, g.a, g.b)],
    "17.curvature": lambda g: [curvature(bezier(*g.p), 0)],
    "17.second_order_join": lambda g: controls(bezier(*g.p), 3, 1, 2)[1:3],
    "17.curvature_join": lambda g: [
        lambda r: near(curvature(bezier(g.p[2], g.r_1, r), 0), curvature(bezier(*g.p), 1))
    ],
    "17.inflection": lambda g: [root(lambda u: curvature(bezier(*g.p), u))],
    "17.surface": lambda g: [
        (k := np.linalg.eigvalsh([[2 * g.a, g.b], [g.b, 2 * g.c]])).prod(),
        k.mean(),
    ],
    "18.uniform_joint": lambda g: [spline(range(8), [*g.p, [0, 0]])(3)],
    "18.basis_function": lambda g: [
        lambda u: interpolate.KroghInterpolator(
            us := linspace(*g.t[1:3], 5)[1:4], interpolate.BSpline.basis_element(g.t)(us)
        )(u)
    ],
    "18.de_boor": lambda g: [spline(g.t, g.p)(g.u)],
    "18.insert_knot": lambda g: fitted_points(sorted([*g.t, g.u]), spline(g.t, g.p), 2)[2:4],
    "18.local_control": local_control,
    "18.which_knots": which_knots,
    "18.choose_knots": lambda g: [lambda knots: suits_the_continuity(g, knots)],
    "19.natural": lambda g: [
        interpolate.CubicSpline(range(3), g.y, bc_type="natural")(range(3), 1)
    ],
    "19.least_squares": lambda g: np.linalg.lstsq(bezier(0, 1, 0)([[0.25], [0.5], [0.75]]), g.s)[0],
    "19.bending": lambda g: [integrate.quad(lambda u: bezier(*g.y)(u, 2) ** 2, 0, 1)[0]],
    "20.rational_point": lambda g: [rational(g.p, g.w)(g.u)],
    "20.conic": lambda g: [
        "ABC"[len({x.real.round(4) for x in np.roots(g.w * [1, 2, 1]) if abs(x.imag) < 1e-6})]
    ],
    "20.shoulder": lambda g: [
        root(lambda w: (rational(g.p, [1, w, 1])(0.5) - g.s) @ (g.p[1] - g.s), 0, 9)
    ],
    "20.circular_arc": circular_arc,
    "20.same_shape": lambda g: [lambda w: same_shape(g, w)],
    "21.extent": lambda g: [bezier(*g.y)(root(lambda u: bezier(*g.y)(u, 1)))],
    "21.newton": lambda g: [solve(np.column_stack([g.v, -g.w]), g.b - g.a)],
    "21.nearest": lambda g: [
        bezier(*g.p)(optimize.lsq_linear(np.diff(g.p, axis=0).T, g.c - g.p[0], (0, 1), "bvls").x[0])
    ],
    "22.torsion": lambda g: [np.linalg.det(g.d) / np.linalg.det(g.d[:2] @ g.d[:2].T)],
    "22.reflection": lambda g: [
        -Rotation.from_rotvec(np.pi * (a := g.p[1] - g.p[0]) / norm(a)).apply(g.n)
    ],
    "22.revolution": lambda g: [
        Rotation.from_euler("z", np.arctan2(g.s, g.c)).apply(np.insert(bezier(*g.p)(0.5), 1, 0))
    ],
    "23.product": lambda g: [np.roll((turned(g.q_2) * turned(g.q_1)).as_quat(), 1)],
    "23.rotate": lambda g: [turned(g.q).apply(g.p)],
    "23.slerp": lambda g: [
        Slerp([0, 1], Rotation.from_rotvec([[0, 0, g.a], [0, 0, g.b]], degrees=True))(
            g.t
        ).as_rotvec(degrees=True)[2]
        % 360
    ],
    "24.cut_a_corner": lambda g: fitted_points(np.arange(1, 4.1, 0.5), spline(range(6), g.p), 2)[
        1:3
    ],
    "24.stencils": lambda g: [
        lambda a, b, c: (row := np.convolve([a, 0, b, 0, c], 2 * g.m / g.m.sum()))[len(row) // 2],
    ],
    "24.catmull_clark": lambda g: [
        (g.f.mean() + 2 * ((g.e + g.z) / 2).mean() + (len(g.e) - 3) * g.z) / len(g.e)
    ],
    "24.loop_edge": lambda g: [np.average([g.a, g.b, g.c, g.d], axis=0, weights=[3, 3, 1, 1])],
    "24.counts": solid_counts,
    "25.point": lambda g: [g.x @ triangle_table(g) @ g.x],
    "25.slope": lambda g: [
        (
            (a := g.x + [-0.5, 0.5, 0]) @ triangle_table(g) @ a
            - (b := g.x - [-0.5, 0.5, 0]) @ triangle_table(g) @ b
        )
    ],
    "25.in_a_triangle": lambda g: [np.average(g.p, axis=0, weights=g.x)],
    "25.pn_handle": lambda g: [g.p[0] + cross(g.n, cross((g.p[1] - g.p[0]) / 3, g.n))],
    "26.ruled": lambda g: [patch([g.a, controls(bezier(*g.b), 2)], g.u, g.v)],
    "26.coons": coons,
    "26.deformation": deformation,
    "27.equation": implicit_parabola,
    "27.marching_square": lambda g: [
        [np.interp(0, [g["F(P)"], g["F(Q)"]], [0, 12]), 0],
        [0, np.interp(0, [g["F(P)"], g["F(S)"]], [0, 8])],
    ],
    "27.combined_distance": combined_distance,
    "28.loop_area": lambda g: [
        area := np.linalg.det(g.p[2:] - g.p[:2]) / 2,
        "A" if area > 0 else "B",
    ],
    "28.intersection_tangent": lambda g: [
        lambda t: t.any() and near([g.p * [0, 2, 2], 2 * (g.p - g.c)] @ t, 0)
    ],
    "28.genus": lambda g: [
        root(lambda genus: g.V - g.E + 2 * g.F - (g.F + g.R) - 2 * (1 - genus), 0, 9)
    ],
}
