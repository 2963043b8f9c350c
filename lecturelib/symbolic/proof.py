"""Is a formula right? Only algebra can say yes; one exact counterexample says no."""

import random
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import sympy
from sympy.core.assumptions import check_assumptions

from ..geometry.arrays import Array, Numbers
from .display import latex
from .expressions import exact_expressions

Values = dict[Any, Any]  # a number for each symbol

ATTEMPTS = 40  # sets of values to try in the search for a counterexample
SIMPLEST = [sympy.Rational(text) for text in ("0", "1", "1/2", "1/4", "2", "-1", "3", "-1/2")]
LONGEST_SHOWN = 220  # characters of LaTeX: more would run off the page


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """True only when proved."""

    status: Literal["proved", "refuted", "undecided"]
    claim: Array
    truth: Array
    difference: Array
    counterexample: Values | None = None

    def __bool__(self) -> bool:
        return self.status == "proved"

    def __repr__(self) -> str:
        if self.counterexample is None:
            return self.status.capitalize()
        claim, truth = (side.tolist() for side in self._sides())
        return f"Refuted: at {self.counterexample} the claim gives {claim}, not {truth}"

    def _repr_markdown_(self) -> str:
        if self:
            claim, truth = latex(self.claim), latex(self.truth)
            if self.claim.size > 4:
                return f"✓ **Proved.** All {self.claim.size} entries agree, whatever the symbols."
            if claim != truth and len(claim + truth) < LONGEST_SHOWN:
                return f"✓ **Proved.** $\\displaystyle {claim} = {truth}$"
            if len(shorter := min(claim, truth, key=len)) < LONGEST_SHOWN:
                return f"✓ **Proved.** Both sides equal $\\displaystyle {shorter}$."
            return "✓ **Proved.** The two sides differ by exactly $0$, whatever the symbols."
        difference = latex(_each(_factored, self.difference))
        gap = f"\n\nThe claim minus the truth is $\\displaystyle {difference}$."
        gap = gap if len(difference) < 2 * LONGEST_SHOWN else ""
        sign = "?" if self.counterexample is None else "✗"
        return f"{sign} **{self.status.capitalize()}.** {self.example()}{gap}"

    def example(self) -> str:
        """The counterexample, as a sentence in Markdown."""
        if self.counterexample is None:
            return "" if self else "SymPy found neither a proof nor a counterexample."
        claim, truth = map(latex, self._sides())
        return f"{self._where()} formula gives ${claim}$, not ${truth}$."

    def _sides(self) -> list[Array]:
        values = self.counterexample or {}
        return [_each(lambda e: _at(e, values), side) for side in (self.claim, self.truth)]

    def _where(self) -> str:
        values = self.counterexample or {}
        shown = {symbol: x for symbol, x in values.items() if x != 0 or len(values) < 4}
        parts = [f"${sympy.latex(symbol)} = {sympy.latex(x)}$" for symbol, x in shown.items()]
        if len(shown) < len(values):
            parts.append("and every other symbol $0$" if shown else "every symbol $0$")
        return f"With {', '.join(parts)}, the" if parts else "The"


def verify(claim: Numbers, truth: Numbers) -> Verdict:
    """Compare two expressions, vectors or arrays, wherever both are defined.

    A truth of 0 stands for zeros of any shape. The symbols' assumptions are respected.

    >>> x = sympy.Symbol("x")
    >>> verify((x + 1) ** 2, x**2 + 2 * x + 1)
    Proved
    >>> verify((x + 1) ** 2, x**2 + 1)
    Refuted: at {x: 1} the claim gives 4, not 2
    """
    claim, truth = exact_expressions(claim, "claim"), exact_expressions(truth, "truth")
    if truth.ndim == 0 and truth[()] == 0:
        truth = np.broadcast_to(truth, claim.shape)
    if claim.shape != truth.shape:
        raise ValueError(f"claim has shape {claim.shape}, but truth has shape {truth.shape}")

    difference = _each(_reduced, claim - truth)
    if not (difference == 0).all():
        counterexample = _counterexample(claim, truth, difference)
        if counterexample is not None:
            return Verdict("refuted", claim, truth, difference, counterexample)
        difference = _each(sympy.simplify, difference)  # slow, so kept for last
    return Verdict("proved" if (difference == 0).all() else "undecided", claim, truth, difference)


def _each(function: Any, array: Any) -> Array:
    return np.asarray(np.frompyfunc(function, 1, 1)(array), dtype=object)


def _factored(expression: Any) -> Any:
    return sympy.factor(expression) if sympy.count_ops(expression) < 100 else expression


def _reduced(expression: Any) -> Any:
    """A form that is 0 for every identity between polynomials, or between their quotients."""
    expression = expression.doit()
    symbols = sorted(expression.free_symbols, key=str)
    try:  # cancelling at each step; multiplying everything out first can take hours
        return sympy.QQ.frac_field(*symbols).from_sympy(expression).as_expr()
    except (ValueError, TypeError, sympy.CoercionFailed, sympy.GeneratorsError):
        # It is no quotient of polynomials: it holds a root, say.
        top, bottom = expression.as_numer_denom()
        return sympy.expand(top) / bottom


def _at(expression: Any, values: Values) -> Any:
    binds_symbols = expression.has(sympy.Derivative, sympy.Integral, sympy.Sum, sympy.Product)
    return expression.doit().subs(values) if binds_symbols else expression.xreplace(values)


def _counterexample(claim: Array, truth: Array, difference: Array) -> Values | None:
    """Find values that tell the sides apart, then make each as simple as it can be."""
    sides = [*claim.flat, *truth.flat]
    symbols = sorted(set().union(*(side.free_symbols for side in sides)), key=str)

    def refutes(values: Values) -> bool:
        gaps = (_at(gap, values) for gap in difference.flat)
        return any(gap.is_number and gap.is_zero is False for gap in gaps) and all(
            _at(side, values).is_finite for side in sides
        )

    generator = random.Random(0)
    for attempt in range(ATTEMPTS):
        top = 3 + attempt**2
        pool = SIMPLEST + [
            sympy.Rational(generator.randint(-top, top), generator.choice([1, 1, 2, 7]))
            for _ in range(12)
        ]
        choices = {s: [x for x in pool if check_assumptions(x, s)] for s in symbols}
        if not all(choices.values()):
            continue
        values = {symbol: generator.choice(choices[symbol]) for symbol in symbols}
        if refutes(values):
            for symbol in symbols:
                values[symbol] = next(x for x in choices[symbol] if refutes(values | {symbol: x}))
            return values
    return None
