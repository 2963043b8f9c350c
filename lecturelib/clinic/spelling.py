"""The many ways in which people write one formula, reduced to one."""

import re
from math import comb
from unicodedata import normalize

_PLAIN = str.maketrans("⁄−–·×⋅÷[]₊₋ᵢⱼ₀₁₂₃₄₅₆₇₈₉", "/--***/()+-ij0123456789")
_REWRITES = [
    (r"\\left|\\right|\\[bB]igg?[lr]?|\\displaystyle|\\limits|\\[,;! ]|\$", " "),
    (r"\\(?:mathbf|mathrm|boldsymbol|bm|vec)\s*(?:\{\s*(\w)\s*\}|(\w))", r"\1\2"),
    (r"P(?=[_\di])", "p"),
    (r"\\cdot|\\times", "*"),
    (r"\*\*", "^"),
    (r"\\[dt]?frac\s*(\d)(\d)", r"\\frac{\1}{\2}"),
    (r"(?<=i[-+])\s*(\\frac\{1\}\{2\}|\(1/2\))(?=\})", "1/2"),
    # Nobody adds the number 1 to a point, so p_i+1 means p_{i+1}.
    (r"(?<=[puh])_(i[-+]1)(?![\d.]|/\d)|(?<=v)_(i[-+]1/2)(?!\d)", r"_{\1\2}"),
]
_SUM = re.compile(r"(?:\\sum|[Σ∑])_\{?([ijk])(?:=(\d))?\}?(?:\^\{?(\d)\}?)?")
INDEX = r"i(?:\s*[-+]\s*1(?:/2)?)?"


def plain(text: str) -> str:
    text = re.sub(r"(?<=[prsthL])\[(\d)(?:, *|\]\[)(\d)\]", r"_{\1\2}", text)  # as in code
    text = re.sub(rf"(?<=[prsthL])\[(\d|{INDEX})\]", r"_{\1}", text)
    text = re.sub("[₀-₉ᵢⱼ₊₋]+", r"_{\g<0>}", text)
    text = re.sub("[²³⁴]", lambda match: f"^{normalize('NFKC', match[0])} ", text)
    text = re.sub("[¼-¾⅐-⅞]", lambda match: f"({normalize('NFKC', match[0])})", text)
    text = text.translate(_PLAIN)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    if len(_SUM.findall(text)) > 2:
        raise ValueError("There are more than two sums.")
    while found := _SUM.search(text):
        text = _written_out(text, found)
    text = re.sub(r"\\binom\{(\d)\}\{(\d)\}", lambda m: f"({comb(int(m[1]), int(m[2]))})", text)
    text = re.sub(r"B_?\{?(\d)\}?\s*\(\s*([uvt])\s*\)", r"B_{\1\2}", text)
    return " ".join(text.split()).rstrip(" .,;")


def _written_out(text: str, found: re.Match[str]) -> str:
    """A sum runs from 0 to 3 unless it says otherwise, and takes in one term."""
    end, depth = found.end(), 0
    for sign in text[end:]:
        depth += (sign in "({") - (sign in ")}")
        if depth < 0 or (depth == 0 and sign in "+-="):
            break
        end += 1
    body = re.sub(r"_([ijk\d]+)", r"_{\1}", text[found.end() : end])
    indices = range(int(found[2] or 0), int(found[3] or 3) + 1)
    terms = [re.sub(rf"{found[1]}(?=[^{{}}]*\}})", str(index), body) for index in indices]
    return f"{text[: found.start()]}({' + '.join(terms)}){text[end:]}"
