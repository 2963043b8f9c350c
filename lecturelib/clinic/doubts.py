"""Where any letter is a symbol, nearly any text can be read. These readings would not be meant."""

import math
import re
from typing import Any

import sympy

ONLY_NUMBERS = (
    "Here each letter is one real number. For vectors and complex numbers use symbolic.verify."
)
_WORDS = (
    "a?r?c?c?o?tg|cosec|[sc]h|lg|sgn|sign|max|min|det|lim|mod|gcd|floor|ceil|int|prod|Re|Im|arg"
)
_QUESTIONS = {
    rf"(?<![A-Za-z])({_WORDS}|dot|cross|norm|lerp)(?![a-z])": "The function {} is not known here.",
    r"d(\^\{?\d\}?)?\s*[A-Za-z][\w()]*\s*(\}\{|/)\s*d\s*[a-z]": (
        "Is {} part of a derivative? Write d/du, and then the function's formula."
    ),
    r"C(_\{?[\w+-]+\}?\^|\^\{?[\w+-]+\}?_)|\(\s*[nmk]\s+[ijk]\s*\)": (
        "Is {} a binomial coefficient? Write it as C(n,i), or add brackets and *."
    ),
    r"(?<![A-Za-z_^])\d[eE][-+]?\d+": "Is {} a power of ten? Write *10^, or put * before the e.",
}


def about_text(text: str) -> None:
    if loose := re.search(r"[A-Za-z]_[ijkn][-+]\d", text):
        name, rest = loose[0][:3], loose[0][3:]
        raise ValueError(
            f"Does {loose[0]} mean {name[:2]}{{{name[2]}{rest}}} or {name} {' '.join(rest)}?"
        )
    for pattern, question in _QUESTIONS.items():
        if found := re.search(pattern, text):
            raise ValueError(question.format(found[0]))


def about_reading(sides: Any, text: str, vectors: set[str]) -> None:
    plain = sides.xreplace({p: sympy.Dummy() for p in sides.atoms(sympy.Indexed)})
    alone = {x.name for x in plain.free_symbols}
    for letter, digit in re.findall(r"(?<![_\\])([A-Za-z])([2-9])", text):
        if letter in alone:
            raise ValueError(f"Does {letter}{digit} mean {letter}^{digit} or {letter}_{digit}?")
    if re.search(r"(e\^|exp)\s*[({]?[^)}=]*?(?<![\\a-z_])[ij]", text) and {"i", "j"} & alone:
        raise ValueError(f"Is that an imaginary power? If not, use another letter. {ONLY_NUMBERS}")
    # One coordinate stands for all only while points are added and scaled.
    if any(_degree(side, vectors) > 1 for side in sides):
        raise ValueError(f"That takes a product or a length of vectors. {ONLY_NUMBERS}")


def _degree(e: Any, vectors: set[str]) -> float:
    """In the vectors, and the control points p_i."""
    if isinstance(e, sympy.Indexed):
        return e.base.name in {*vectors, "p", "P"}
    if e.is_Symbol:
        return e.name in vectors
    degrees = [_degree(part, vectors) for part in e.args]
    if e.is_Add or isinstance(e, sympy.Sum | sympy.Derivative):
        return max(degrees)
    return sum(degrees) if e.is_Mul or not any(degrees) else math.inf
