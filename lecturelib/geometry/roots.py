"""Where a Bézier function of one variable is zero. Plain floats: NumPy is slower at this size."""

from itertools import pairwise


def value(coefficients: list[float], t: float) -> float:
    while len(coefficients) > 1:
        coefficients = [(1 - t) * a + t * b for a, b in pairwise(coefficients)]
    return coefficients[0]


def monotone_cuts(coefficients: list[float]) -> list[float]:
    """Parameters from 0 to 1, between which the function only rises or only falls."""
    slope = [b - a for a, b in pairwise(coefficients)]
    return landmarks(slope) if len(slope) > 1 else [0.0, 1.0]


def landmarks(coefficients: list[float]) -> list[float]:
    """The monotone cuts, and the one zero between each pair of them that differ in sign."""
    cuts = monotone_cuts(coefficients)
    signs = [_sign(value(coefficients, t)) for t in cuts]
    brackets = [ends for ends, (a, b) in zip(pairwise(cuts), pairwise(signs)) if a * b < 0]
    return sorted({*cuts, *(bisect(coefficients, *ends) for ends in brackets)})


def bisect(coefficients: list[float], low: float, high: float) -> float:
    start = _sign(value(coefficients, low))
    for _ in range(60):
        middle = (low + high) / 2
        sign = _sign(value(coefficients, middle))
        if sign == 0:
            break
        low, high = (middle, high) if sign == start else (low, middle)
    return middle


def _sign(x: float) -> int:
    return (x > 0) - (x < 0)
