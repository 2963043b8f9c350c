import numpy as np
import pytest
import sympy
from sympy import Rational, cos, sin, sqrt

from lecturelib import symbolic
from lecturelib.geometry import curve
from lecturelib.symbolic import equation, verify

x, y = sympy.symbols("x y")
h = sympy.Symbol("h", positive=True)
n = sympy.Symbol("n", integer=True)


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        ((x + y) ** 2, x**2 + 2 * x * y + y**2),
        (1 / x + 1 / y, (x + y) / (x * y)),
        (sin(x) ** 2 + cos(x) ** 2, 1),
        (sqrt(h**2), h),
        (x**n * x, x ** (n + 1)),
        (sin(sympy.pi * n), 0),
        (sympy.Derivative(x**3, x), 3 * x**2),
        (sympy.Matrix([x, 2 * y]), [x, y + y]),
        (np.array([[x - x, 0], [0, 0]]), 0),
    ],
)
def test_proved(claim, truth):
    verdict = verify(claim, truth)
    assert verdict and verdict.counterexample is None
    assert "Proved" in verdict._repr_markdown_()


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        (x + y, x - y),
        (sqrt(x**2), x),
        (1 / x, 1 / x**2),
        (h / (h + 1), 1 / (h + 1)),
        (x + Rational(1, 10**40), x),
        (sympy.prod(x - k for k in range(-9, 10)), sympy.S.Zero),
        (sympy.S(1), sympy.S(2)),
        (n**2, n),
        (h**n, h),
        (sqrt(h), h),
    ],
)
def test_refuted_by_an_exact_counterexample(claim, truth):
    verdict = verify(claim, truth)
    values = verdict.counterexample
    assert not verdict and verdict.status == "refuted"
    assert all(value.is_Rational for value in values.values())
    assert claim.subs(values).is_finite and truth.subs(values).is_finite
    assert claim.subs(values) != truth.subs(values)
    assert values.get(h, 1) > 0 and values.get(n, sympy.S.One).is_integer
    assert "Refuted" in verdict._repr_markdown_()


def test_agreeing_at_every_sample_is_not_a_proof():
    spike = sympy.Piecewise((1, sympy.Eq(x, sympy.pi)), (0, True))
    verdict = verify(spike, 0)
    assert verdict.status == "undecided" and r"x - \pi = 0" in verdict.advice
    assert "Undecided" in verdict._repr_markdown_()


def test_counterexamples_are_small():
    p = symbolic.net()[..., 0]
    values = verify(p.sum() + p[2, 1], p.sum()).counterexample
    assert {symbol: v for symbol, v in values.items() if v} == {p[2, 1]: 1}


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        (0.375 * x, r"Rational\(3, 8\)"),
        (1 / 3 * x, r"Rational\(1, 3\)"),
        (x**2.0, "Write 2 instead"),
        (np.array([0.5]), r"Rational\(1, 2\)"),
        ([x, y], "shape"),
        ([], "empty"),
        ([[x, y], [x]], "ragged"),
        ("x", "text"),
        (x + sympy.oo, "finite"),
        (x / 0, "zero|finite"),
        (x / ((x + 1) ** 2 - x**2 - 2 * x - 1), "divides by zero"),
        (sympy.Eq(x, y), "two sides"),
    ],
)
def test_refused(claim, message):
    with pytest.raises(ValueError, match=message):
        verify(claim, x)


def test_equations_read_as_a_lecturer_writes_them():
    p = symbolic.points("p", 4)
    assert equation("v", curve.derivative(p)[0], by=p).data == r"v = 3 \left(p_{1} - p_{0}\right)"
    line = equation("q", curve.evaluate(p[:2], x), by=p).data
    assert line == r"q = \left(1 - x\right)\, p_{0} + x\, p_{1}"
