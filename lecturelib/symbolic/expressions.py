"""Claims as arrays of exact SymPy expressions."""

from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from ..geometry import arrays
from ..geometry.arrays import Array, Numbers


def expressions(value: Numbers, name: str) -> Array:
    """Axes of length one are dropped, so a column, a row and a list are the same vector."""
    if isinstance(value, sympy.MatrixBase | sympy.NDimArray):
        value = value.tolist()
    array = arrays.checked(value, name, exact=True)
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    entries = [sympy.sympify(entry, strict=True) for entry in array.flat]
    for entry in entries:
        if not isinstance(entry, sympy.Expr):
            raise ValueError(f"{name} must be an expression, not {entry}: give the two sides apart")
    return np.array(entries, dtype=object).reshape(array.shape).squeeze()


def exact_expressions(value: Numbers, name: str) -> Array:
    """The same, without floats (already rounded) or division by zero (undefined everywhere)."""
    array = expressions(value, name)
    for entry in array.flat:
        if rounded := entry.atoms(sympy.Float):
            first = min(rounded, key=abs)
            raise ValueError(
                f"{name} holds the float {float(first)!r}, and a proof needs exact numbers. "
                f"Write {_exactly(first)} instead, or divide a symbol by an integer, as in "
                "3 * x / 8: Python turns 3 / 8 into a float before SymPy sees it."
            )
        divisors = [power.base for power in entry.atoms(sympy.Pow) if power.exp.is_negative]
        if entry.has(sympy.zoo) or any(sympy.cancel(divisor) == 0 for divisor in divisors):
            raise ValueError(f"{name} divides by zero: {entry}")
    return array


def intended(number: Any) -> Any:
    """The simple fraction that a float stands for, such as 1/3 for 0.333...; or else None."""
    value = Fraction(float(number))
    simple = value.limit_denominator(10**6)
    return sympy.Rational(simple) if abs(simple - value) <= abs(value) / 10**15 else None


def _exactly(number: Any) -> str:
    if (exact := intended(number)) is None:
        return "it from integers, as in sympy.sqrt(2) / sympy.Integer(3),"
    return str(exact) if exact.is_Integer else f"sympy.Rational({exact.p}, {exact.q})"
