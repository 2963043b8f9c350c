"""Labels: Unicode subscripts, and finding room for them."""

import re

import numpy as np

from ..geometry.arrays import Array

_LOWERED = str.maketrans("0123456789ijkmnuv", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₘₙᵤᵥ")
# Sides of its point that a label may take, best first. On the screen, y runs down.
_SIDES = np.array([(0, -1), (1, -1), (-1, -1), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)])


def typeset(text: object) -> str:
    """
    >>> typeset("p_12^+ and q_uv, but not de_casteljau")
    'p₁₂⁺ and qᵤᵥ, but not de_casteljau'
    """
    pattern = r"(?<=\b[A-Za-z])_(\d+|[ijkmnuv]{1,2}\b)"
    lowered = re.sub(pattern, lambda match: match[1].translate(_LOWERED), str(text))
    return lowered.replace("^+", "⁺").replace("^-", "⁻")


def width(text: str, size: float) -> float:
    """An estimate, on the wide side, since only the browser knows the font."""
    return size * sum(0.58 if letter.isascii() else 0.46 for letter in text)


def place(
    labels: list[tuple[Array, str]], size: float, ink: Array, dots: Array, box: Array
) -> list[Array]:
    """A centre for each label, beside its point and within the box (two corners).

    Each takes the side that covers least: first of other labels, then of dots, then of lines.
    """
    centres, halves = np.empty((0, 2)), np.empty((0, 2))
    for point, text in labels:
        half = np.array([width(text, size), size]) / 2
        gap = 12 / np.linalg.norm(_SIDES, axis=1, keepdims=True)
        options = np.clip(point + _SIDES * (half + gap), box[0] + half, box[1] - half)
        nearby = ink[(np.abs(ink - point) < 2 * half + 16).all(axis=1)]
        cost = np.arange(len(_SIDES)) / 10
        cost += np.minimum(_covered(options, half + 2, nearby), 15)
        cost += 20 * _covered(options, half + 6, dots)
        cost += 60 * _covered(options, half + halves + 1, centres)
        centres = np.vstack([centres, options[cost.argmin()]])
        halves = np.vstack([halves, half])
    return list(centres)


def _covered(options: Array, reach: Array, points: Array) -> Array:
    return (np.abs(options[:, None] - points) < reach).all(axis=-1).sum(axis=-1)
