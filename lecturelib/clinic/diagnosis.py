"""What the clinic says about one typed formula."""

from dataclasses import dataclass

import sympy

from ..quoting import verbatim
from ..symbolic import Verdict, verify
from .catalogue import FORMULAS, Formula
from .notation import parse


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """True only when proved. If the text could not be read, `problem` says why."""

    formula: Formula
    verdict: Verdict | None = None
    problem: str = ""

    def __bool__(self) -> bool:
        return bool(self.verdict)

    def __repr__(self) -> str:
        return self.problem or repr(self.verdict)

    def _repr_markdown_(self) -> str:
        if self.verdict is None:
            return f"**That could not be read.**\n\n{verbatim(self.problem)}"
        parts = [f"Read as $\\displaystyle {sympy.latex(self.verdict.claim[()])}$."]
        right = f"$\\displaystyle {self.formula.left} = {self.formula.right}$"
        if self.verdict:
            return f"{parts[0]}\n\n✓ **Proved.** That equals {right}."
        return "\n\n".join([*parts, self.verdict._repr_markdown_(), f"The right form is {right}."])


def diagnose(text: str, name: str) -> Diagnosis:
    """Compare a typed formula with the one of that name in FORMULAS.

    >>> diagnose("3(p1 - p0)", "q'(0)")
    Proved
    """
    if name not in FORMULAS:
        raise ValueError(f"name must be one of {list(FORMULAS)}, not {name!r}")
    formula = FORMULAS[name]
    try:
        return Diagnosis(formula, verify(parse(text, formula.names), formula.truth))
    except ValueError as error:
        return Diagnosis(formula, problem=str(error))
