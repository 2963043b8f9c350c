"""Formulas from textbooks: (one side, the other, a misprint of the other, the range if any)."""

import numpy as np
import sympy
from sympy import (
    E,
    I,
    Integral,
    Matrix,
    Max,
    Min,
    Piecewise,
    Rational,
    Sum,
    acos,
    asin,
    asinh,
    atan,
    atanh,
    binomial,
    cos,
    cosh,
    exp,
    factorial,
    log,
    oo,
    pi,
    sin,
    sinh,
    sqrt,
    tan,
)  # fmt: skip

from lecturelib import symbolic
from lecturelib.geometry import curve

x, y, u, v, a, b, theta, phi = sympy.symbols("x y u v a b theta phi")
r, h, w = sympy.symbols("r h w", positive=True)
n, m = sympy.symbols("n m", integer=True, nonnegative=True)
i, j = sympy.symbols("i j", integer=True)
P, z = sympy.IndexedBase("P"), x + I * y
A, B, C = map(Matrix, symbolic.points("c", 3, 3))
p = symbolic.points("p", 4)[:, 0]


def bernstein(k, degree, t=u):
    return binomial(degree, k) * t**k * (1 - t) ** (degree - k)


def total(term, degree=n):
    return Sum(term, (i, 0, degree))


def cox_de_boor(k, degree):
    if degree == 0:
        return Piecewise((1, (u >= k) & (u < k + 1)), (0, True))
    left, right = cox_de_boor(k, degree - 1), cox_de_boor(k + 1, degree - 1)
    return ((u - k) * left + (k + degree + 1 - u) * right) / degree


def arc(handle):
    points = [
        [1, 0],
        [1, handle],
        [cos(theta) + handle * sin(theta), sin(theta) - handle * cos(theta)],
    ]
    middle = curve.evaluate([*points, [cos(theta), sin(theta)]], Rational(1, 2))
    return middle @ middle


def bezier(*values):
    return curve.evaluate(np.array(values)[:, None], u)[0]


B_SPLINE = sum(p[k] * cox_de_boor(k - 3, 3) for k in range(4))
HANDLES = (2 * p[1] + p[2]) / 3, (p[1] + 2 * p[2]) / 3
ENDS = (p[0] + 4 * p[1] + p[2]) / 6, (p[1] + 4 * p[2] + p[3]) / 6
PARABOLA = x * sqrt(1 + 4 * x**2) / 2

OF_THE_COURSE = {
    "recurrence": (
        bernstein(i, n + 1),
        (1 - u) * bernstein(i, n) + u * bernstein(i - 1, n),
        u * bernstein(i, n) + (1 - u) * bernstein(i - 1, n),
    ),
    "recurrence downward": (
        bernstein(i, n),
        (1 - u) * bernstein(i, n - 1) + u * bernstein(i - 1, n - 1),
        (1 - u) * bernstein(i, n - 1) + u * bernstein(i + 1, n - 1),
    ),
    "derivative": (
        bernstein(i, n).diff(u),
        n * (bernstein(i - 1, n - 1) - bernstein(i, n - 1)),
        (n - 1) * (bernstein(i - 1, n - 1) - bernstein(i, n - 1)),
    ),
    "elevation": (
        bernstein(i, n),
        ((n + 1 - i) * bernstein(i, n + 1) + (i + 1) * bernstein(i + 1, n + 1)) / (n + 1),
        ((n + 1 - i) * bernstein(i, n + 1) + i * bernstein(i + 1, n + 1)) / (n + 1),
    ),
    "partition of unity": (total(bernstein(i, n)), 1, 1 - u**n),
    "linear precision": (total(i * bernstein(i, n) / n), u, u * n / (n + 1)),
    "a curve's derivative": (
        total(bernstein(i, n) * P[i]).diff(u),
        n * total(bernstein(i, n - 1) * (P[i + 1] - P[i]), n - 1),
        n * total(bernstein(i, n - 1) * (P[i] - P[i + 1]), n - 1),
    ),
    "a curve's elevation": (
        total(bernstein(i, n) * P[i]),
        total(bernstein(i, n + 1) * (i * P[i - 1] + (n + 1 - i) * P[i]) / (n + 1), n + 1),
        total(bernstein(i, n + 1) * (i * P[i] + (n + 1 - i) * P[i - 1]) / (n + 1), n + 1),
    ),
    "powers of z": ((a * z**n + b * z ** (n - 1)) / z**n, a + b / z, a + b * z),
    "the arc": (1, arc(4 * tan(theta / 4) / 3), arc(4 * tan(theta / 2) / 3)),
    "a parabola's length": (
        Integral(sqrt(1 + 4 * u**2), (u, 0, x)),
        PARABOLA + log(2 * x + sqrt(1 + 4 * x**2)) / 4,
        PARABOLA + log(2 * x + sqrt(1 + 4 * x**2)) / 2,
    ),
    "a B-spline's piece": (
        B_SPLINE,
        bezier(ENDS[0], *HANDLES, ENDS[1]),
        bezier(ENDS[0], *HANDLES[::-1], ENDS[1]),
        {u: (0, 1)},
    ),
}

TURN = Matrix([[cos(theta), -sin(theta)], [sin(theta), cos(theta)]])
HELIX = Matrix([r * cos(u), r * sin(u), h * u])
SPHERE = r * Matrix([sin(u) * cos(v), sin(u) * sin(v), cos(u)])
CIRCLE = Matrix([1 - u**2, 2 * u]) / (1 + u**2)
SLERP = (sin((1 - u) * theta) * Matrix([1, 0]) + sin(u * theta) * TURN[:, 0]) / sin(theta)

FURTHER = {
    "symmetry": (bernstein(i, n), bernstein(n - i, n, 1 - u), bernstein(n - i, n)),
    "second moment": (
        total((i - n * u) ** 2 * bernstein(i, n)), n * u * (1 - u), n**2 * u * (1 - u),
    ),
    "a patch's weights": (
        Sum(bernstein(i, n) * bernstein(j, m, v), (i, 0, n), (j, 0, m)), 1, 1 - (u * v) ** (n + m),
    ),
    "product of weights": (
        bernstein(i, n) * bernstein(j, m) * binomial(n + m, i + j),
        binomial(n, i) * binomial(m, j) * bernstein(i + j, n + m),
        binomial(n, j) * binomial(m, i) * bernstein(i + j, n + m),
    ),
    "area under a weight": (
        Integral(bernstein(m, n), (u, 0, 1)), 1 / (n + 1), 1 / (n + 2), [m <= n],
    ),
    "Vandermonde": (total(binomial(n, i) ** 2), binomial(2 * n, n), binomial(2 * n, n + 1)),
    "sum of squares": (total(i**2), n * (n + 1) * (2 * n + 1) / 6, n * (n + 1) * (n + 2) / 6),
    "geometric sum": (total(x**i), (1 - x ** (n + 1)) / (1 - x), (1 - x**n) / (1 - x)),
    "geometric series": (total(x**i, oo), 1 / (1 - x), x / (1 - x), [abs(x) < 1]),
    "exponential series": (total(x**i / factorial(i), oo), E**x, exp(x) - 1),
    "Lagrange": (
        A.cross(B).norm(),
        sqrt(A.norm() ** 2 * B.norm() ** 2 - A.dot(B) ** 2),
        sqrt(A.norm() ** 2 * B.norm() ** 2 + A.dot(B) ** 2),
    ),
    "triple product": (
        A.cross(B.cross(C)), B * A.dot(C) - C * A.dot(B), C * A.dot(B) - B * A.dot(C),
    ),
    "a turn keeps length": ((TURN * Matrix([x, y])).norm(), sqrt(x**2 + y**2), abs(x) + abs(y)),
    "scaled norm": ((a * A).norm(), abs(a) * A.norm(), a * A.norm()),
    "a helix's curvature": (
        HELIX.diff(u).cross(HELIX.diff(u, 2)).norm() / HELIX.diff(u).norm() ** 3,
        r / (r**2 + h**2),
        h / (r**2 + h**2),
    ),
    "a sphere's area element": (
        SPHERE.diff(u).cross(SPHERE.diff(v)).norm(), r**2 * sin(u), r**2 * cos(u), {u: (0, pi)},
    ),
    "the rational circle's speed": (CIRCLE.diff(u).norm(), 2 / (1 + u**2), 2 / (1 + u) ** 2),
    "slerp": (
        SLERP, Matrix([cos(u * theta), sin(u * theta)]), Matrix([cos(u * theta), u * sin(theta)]),
    ),
    "a chord": (sqrt(2 - 2 * cos(theta)), 2 * abs(sin(theta / 2)), 2 * sin(theta / 2)),
    "triple angle": (cos(3 * x), 4 * cos(x) ** 3 - 3 * cos(x), 3 * cos(x) - 4 * cos(x) ** 3),
    "Chebyshev": (
        cos((n + 2) * x) + cos(n * x), 2 * cos(x) * cos((n + 1) * x), cos(x) * cos((n + 1) * x),
    ),
    "a catenary's speed": (sqrt(1 + sinh(x) ** 2), cosh(x), sinh(x)),
    "atanh": (atanh(x), log((1 + x) / (1 - x)) / 2, log((1 - x) / (1 + x)) / 2, [abs(x) < 1]),
    "asinh": (asinh(x), log(x + sqrt(x**2 + 1)), log(x + sqrt(x**2 + 2))),
    "logarithms": (log(r**x / sqrt(h)), x * log(r) - log(h) / 2, x * log(r) - 2 * log(h)),
    "arcsine and arccosine": (asin(x) + acos(x), pi / 2, pi, {x: (-1, 1)}),
    "arctangents": (atan(w) + atan(1 / w), pi / 2, pi / 4),
    "the larger of two": (Max(x, y), (x + y + abs(x - y)) / 2, (x + y - abs(x - y)) / 2),
    "the hat function": (
        cox_de_boor(0, 1), Max(0, Min(u, 2 - u)), Max(0, Min(u, 1 - u)),
    ),
    "Euler": (
        exp(I * (theta + phi)),
        (cos(theta) + I * sin(theta)) * exp(I * phi),
        exp(I * theta) + exp(I * phi),
    ),
}  # fmt: skip
