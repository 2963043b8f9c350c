"""Reading a formula as people type it. SymPy's own parser runs the text as Python, so not that."""

import re
from typing import Any

import sympy

from .spelling import INDEX, plain

MAX_LENGTH = 600
MAX_NESTING = 30
MAX_DEGREE = 16
MAX_TERMS = 3000  # once multiplied out

_TOKEN = re.compile(
    rf"""\s*(?:(?P<number>\d+\.?\d*|\.\d+)
    | (?P<letter>[A-Za-z])(?P<index>_\{{[^{{}}]*\}} | _\({INDEX}\) | _?(?:\d?[ij]|\d+))?
    | (?P<sign>\\[dt]?frac|[-+*/^(){{}}]))""",
    re.VERBOSE | re.ASCII,
)


def parse(text: str, names: dict[str, Any]) -> Any:
    """`names` has keys like "u", "p_11" and "h_i-1". A left side, up to an =, is passed over.

    >>> parse("3/8 x^2(1 - x)", {"x": sympy.Symbol("x")})
    3*x**2*(1 - x)/8
    """
    if len(text) > MAX_LENGTH:
        raise ValueError(f"The formula has {len(text):,} characters; the limit is {MAX_LENGTH}.")
    text = plain(text)
    if text.count("=") > 1:
        raise ValueError("There is more than one =. Give one formula at a time.")
    reader = _Reader(_tokens(text.rpartition("=")[2], names))
    result = reader.sum()
    if reader.tokens:
        raise ValueError(f"This {reader.tokens[-1]} has no opening bracket.")
    return _bounded(result)


def _tokens(text: str, names: dict[str, Any]) -> list[Any]:
    tokens: list[Any] = []
    while text:
        if not (match := _TOKEN.match(text)):
            raise ValueError(f"The formula cannot be read from here on: {text.strip()[:20]}")
        if match["letter"]:
            index = re.sub(r"[_{}(), ]", "", match["index"] or "")
            name = match["letter"] + (f"_{index}" if index else "")
            if name not in names:
                raise ValueError(f"The name {name} is unknown. Here you can use: {_listed(names)}.")
            tokens.append(names[name])
        elif match["number"]:
            if tokens and isinstance(tokens[-1], sympy.Number):
                raise ValueError(f"An operator is missing before {match['number']}.")
            tokens.append(sympy.Rational(match["number"]))  # so that 0.375 is exactly 3/8
        else:
            tokens.append("frac" if match["sign"].endswith("frac") else match["sign"])
        text = text[match.end() :]
    return tokens[::-1]


def _listed(names: dict[str, Any]) -> str:
    shown = (
        re.sub(r"B_(\d)([uvt])", r"B_\1(\2)", re.sub(r"_(i.+)", r"_{\1}", name)) for name in names
    )
    return ", ".join(shown)


class _Reader:
    """Recursive descent. Signs are strings, and numbers and names are SymPy's already."""

    def __init__(self, tokens: list[Any]) -> None:
        self.tokens, self.depth = tokens, 0

    def take(self, *signs: str) -> str:
        found = self.tokens and isinstance(self.tokens[-1], str) and self.tokens[-1] in signs
        return self.tokens.pop() if found else ""

    def sum(self) -> Any:
        result = self.product()
        while sign := self.take("+", "-"):
            result += self.product() * (1 if sign == "+" else -1)
        return result

    def product(self) -> Any:
        result, doubtful = self.power(), False
        while self.tokens and self.tokens[-1] not in ("+", "-", ")", "}"):
            if self.take("/"):
                divisor = self.power()
                doubtful = not (result.is_number and divisor.is_number)  # 3/8 x is plain enough
                result = _quotient(result, divisor)
            elif not self.take("*") and doubtful:
                raise ValueError("A formula like a/2b could mean (a/2)b or a/(2b). Add brackets.")
            else:
                result, doubtful = result * self.power(), False
        return result

    def power(self) -> Any:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise ValueError("The formula is nested too deeply.")
        if sign := self.take("+", "-"):
            result = self.power() * (1 if sign == "+" else -1)
        else:
            result = self.atom()
            if self.take("^"):
                exponent = self.power()
                if not exponent.is_Integer or abs(exponent) > MAX_DEGREE:
                    raise ValueError(f"A power must be a whole number, at most {MAX_DEGREE}.")
                result = _bounded(result ** abs(exponent))
                result = _quotient(sympy.S.One, result) if exponent < 0 else result
        self.depth -= 1
        return result

    def atom(self) -> Any:
        if self.take("frac"):
            return _quotient(self.atom(), self.atom())
        if opening := self.take("(", "{"):
            inside = self.sum()
            if not self.take(")" if opening == "(" else "}"):
                raise ValueError(f"A {opening} is never closed.")
            return inside
        if not self.tokens:
            raise ValueError("The formula stops where a number or a name should come.")
        if isinstance(self.tokens[-1], str):
            raise ValueError(f"A number or a name is missing before {self.tokens[-1]}.")
        return self.tokens.pop()


def _quotient(top: Any, bottom: Any) -> Any:
    if sympy.expand(_bounded(bottom).as_numer_denom()[0]) == 0:
        raise ValueError("The formula divides by zero.")
    return top / bottom


def _bounded(expression: Any) -> Any:
    huge = any(max(abs(x.p), x.q) > 10**40 for x in expression.atoms(sympy.Rational))
    degree, terms = map(sum, zip(*map(_size, expression.as_numer_denom())))
    if huge or degree > MAX_DEGREE or terms > MAX_TERMS:
        raise ValueError("The formula is too large: no formula of this course is anything like it.")
    return expression


def _size(polynomial: Any) -> tuple[int, int]:
    """Bounds on its degree and its number of terms, without multiplying it out."""
    if polynomial.is_Atom:
        return int(polynomial.is_Symbol), 1
    if polynomial.is_Pow:
        (degree, terms), n = _size(polynomial.base), abs(int(polynomial.exp))
        return n * degree, int(sympy.binomial(terms + n - 1, n))
    degrees, counts = zip(*map(_size, polynomial.args))
    return (max(degrees), sum(counts)) if polynomial.is_Add else (sum(degrees), sympy.prod(counts))
