"""The course's formulas: each as it is printed, beside what the library's own code computes.

The tests prove every pair equal, and docs/formulas.md is written from this table.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import sympy

from .. import symbolic
from ..geometry import curve, patch, spline


@dataclass(frozen=True, eq=False)
class Formula:
    kind: str
    left: str  # LaTeX, as is `right`
    right: str
    truth: Any
    names: dict[str, Any]  # what a typed formula may use
    q: Any = None  # the curve in u, or the patch in u and v, if they speak of one


u, v = sympy.symbols("u v")
HALF = sympy.S.Half


def _named(letter: str, points: Any) -> dict[str, Any]:
    return {f"{letter}_{i}": point for i, point in enumerate(np.ravel(points))}


def _curves() -> dict[str, Formula]:
    p, table = symbolic.points("p", 4), {}
    parameter = {"u": u, "t": u}
    for i, right in enumerate(["(1-u)^3", "3u(1-u)^2", "3u^2(1-u)", "u^3"]):
        table[f"B_{i}(u)"] = Formula(
            "Blending functions", f"B_{i}(u)", right, curve.blending(3, u)[i], parameter
        )

    _, r, s, _ = curve.reductions(p, u)
    names = parameter | _named("p", p) | _named("r", r) | _named("s", s)
    q, first = curve.evaluate(p, u)[0], curve.derivative(p)
    velocity, acceleration = curve.evaluate(first, u)[0], curve.derivative(first)[:, 0]
    for left, right, truth in [
        ("q(u)", "B_0(u) p_0 + B_1(u) p_1 + B_2(u) p_2 + B_3(u) p_3 = (1-u) s_0 + u s_1", q),
        (
            "q'(u)",
            "3(1-u)^2(p_1 - p_0) + 6u(1-u)(p_2 - p_1) + 3u^2(p_3 - p_2) = 3(s_1 - s_0)",
            velocity,
        ),
        ("q'(0)", "3(p_1 - p_0)", first[0, 0]),
        ("q'(1)", "3(p_3 - p_2)", first[2, 0]),
        ("q''(0)", "6(p_0 - 2p_1 + p_2)", acceleration[0]),
        ("q''(1)", "6(p_1 - 2p_2 + p_3)", acceleration[1]),
    ]:
        table[left] = Formula("A cubic and its derivatives", left, right, truth, names, q)

    _, r, s, [[middle]] = curve.reductions(p, HALF)
    names = _named("p", p) | _named("r", r) | _named("s", s) | {"t_0": middle}
    gap = (p[0, 0] + p[3, 0]) / 2 - middle
    for left, right, truth in [
        ("r_0", r"\frac{p_0 + p_1}{2}", r[0, 0]),
        ("s_0", r"\frac{p_0 + 2p_1 + p_2}{4}", s[0, 0]),
        ("q(1/2)", r"\frac{p_0 + 3p_1 + 3p_2 + p_3}{8}", middle),
        ("s_1", r"\frac{p_1 + 2p_2 + p_3}{4}", s[1, 0]),
        ("r_2", r"\frac{p_2 + p_3}{2}", r[2, 0]),
        ("(8/3)((p_0 + p_3)/2 - q(1/2))", "p_0 - p_1 - p_2 + p_3", 8 * gap / 3),
        (
            "(p_0 + p_3)/2 - q(1/2)",
            r"\frac{3}{8}(p_0 - p_1 - p_2 + p_3)",
            gap,
        ),
    ]:
        table[left] = Formula("Split points, at one half", left, right, truth, names, q)
    return table


def _splines() -> dict[str, Formula]:
    indices = ["i-1", "i", "i+1"]
    p = np.array([[sympy.Symbol(f"p_{{{index}}}")] for index in indices])
    h0, h1 = sympy.symbols("h_{i-1} h_{i}", positive=True)
    knots = [sympy.Symbol("u_{i}") + step for step in (-h0, 0, h1)]
    points = {f"p_{index}": point for index, [point] in zip(indices, p)}

    before, after = spline.catmull_rom(p, "reflect").pieces[..., 0]
    names = points | {"L_i": 3 * (after[1] - after[0]), "p_i^+": after[1], "p_i^-": before[2]}
    table = {
        f"{left} (Catmull-Rom)": Formula("Spline tangents: Catmull-Rom", left, right, truth, names)
        for left, right, truth in [
            ("L_i", r"\frac{p_{i+1} - p_{i-1}}{2}", names["L_i"]),
            ("p_i^+", "p_i + L_i/3", after[1]),
            ("p_i^-", "p_i - L_i/3", before[2]),
        ]
    }

    before, after = spline.bessel_overhauser(p, knots, "reflect").pieces[..., 0]
    names = points | {f"u_{index}": knot for index, knot in zip(indices, knots)}
    names |= {"h_i-1": h0, "h_i": h1, "v_i": sympy.cancel(3 * (after[1] - after[0]) / h1)}
    names |= {"p_i^+": after[1], "p_i^-": before[2]}
    names |= {"v_i-1/2": (p[1, 0] - p[0, 0]) / h0, "v_i+1/2": (p[2, 0] - p[1, 0]) / h1}
    for left, right, truth in [
        ("v_i", r"\frac{h_{i-1} v_{i+1/2} + h_i v_{i-1/2}}{h_{i-1} + h_i}", names["v_i"]),
        ("p_i^+", "p_i + h_i v_i/3", after[1]),
        ("p_i^-", "p_i - h_{i-1} v_i/3", before[2]),
    ]:
        table[f"{left} (Bessel)"] = Formula(
            "Spline tangents: Bessel-Overhauser", left, right, truth, names
        )
    return table


def _patches() -> dict[str, Formula]:
    p, table = symbolic.net("p"), {}
    names = {"u": u, "v": v} | {str(point): point for point in p.flat}
    q = patch.evaluate(p, u, v)[0]
    for axis, at, leg in [
        (1, (u, 0), "B_k(u)(p_{k1} - p_{k0})"),
        (1, (u, 1), "B_k(u)(p_{k3} - p_{k2})"),
        (0, (0, v), "B_k(v)(p_{1k} - p_{0k})"),
        (0, (1, v), "B_k(v)(p_{3k} - p_{2k})"),
    ]:
        left = f"q_{'uv'[axis]}({at[0]},{at[1]})"
        right = r"\sum_{k=0}^{3} 3" + leg
        table[left] = Formula(
            "Boundary partials", left, right, patch.partials(p, *at)[axis][0], names, q
        )
    for (a, b), right in [
        ((0, 0), "9(p_{11} - p_{01} - p_{10} + p_{00})"),
        ((0, 1), "9(p_{13} - p_{03} - p_{12} + p_{02})"),
        ((1, 0), "9(p_{31} - p_{21} - p_{30} + p_{20})"),
        ((1, 1), "9(p_{33} - p_{23} - p_{32} + p_{22})"),
    ]:
        truth = patch.twist(p, a, b)[0]
        table[f"q_uv({a},{b})"] = Formula(
            "Cross derivatives", f"q_{{uv}}({a},{b})", right, truth, names, q
        )
    return table


FORMULAS = _curves() | _splines() | _patches()
