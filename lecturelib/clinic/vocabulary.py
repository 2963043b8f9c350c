"""What the names in a typed formula stand for: those of the catalogue, or whatever is typed."""

import re
from typing import Any, NamedTuple

import sympy

from .catalogue import Formula, u, v


class Name(NamedTuple):
    """Such as p_{i+1}^-, q_{uv}, q'' or B_2^3."""

    letter: str
    indices: tuple[Any, ...] = ()
    mark: str = ""  # primes, or a raised sign

    @property
    def key(self) -> str:
        index = "".join(str(k).replace(" ", "") for k in self.indices)
        return self.letter + (index and f"_{index}") + self.mark

    @property
    def symbol(self) -> Any:
        return sympy.Symbol(shown(self.key))


class Unknown(ValueError):
    pass


def shown(key: str) -> str:
    return re.sub(r"_([^^']{2,})", r"_{\1}", key)


def bernstein(i: Any, n: Any, t: Any) -> Any:
    if i.is_Integer and n.is_Integer and i > n + 1:
        raise ValueError(f"There is no B_{i} of degree {n}. Write B_i^n, with the degree on top.")
    in_range = not (i.is_Integer and n.is_Integer) or 0 <= i <= n
    return sympy.binomial(n, i) * t**i * (1 - t) ** (n - i) if in_range else sympy.S.Zero


class Free:
    """Every name is a symbol of its own, but for e and π."""

    is_free = True

    def __init__(self) -> None:
        self.meanings: dict[Any, Any] = {}  # of the typed names that are defined by others

    def value(self, name: Name) -> Any:
        if name.indices:
            return sympy.IndexedBase(name.letter + name.mark)[name.indices]
        return {"e": sympy.E, "pi": sympy.pi}.get(name.key) or name.symbol

    def is_function(self, name: Name) -> bool:
        return False

    def call(self, name: Name, arguments: list[Any]) -> Any:
        raise NotImplementedError


class Catalogued(Free):
    """The names that go with one formula. Each stays a symbol, so that it is shown as typed."""

    is_free = False

    def __init__(self, formula: Formula) -> None:
        super().__init__()
        self._formula = formula

    def knows(self, letter: str) -> bool:
        letters = {key[0] for key in self._formula.names} | {"q"}
        return letter == "B" or bool({letter, letter.lower()} & letters)

    def value(self, name: Name) -> Any:
        names = self._formula.names
        if name.key not in names and name.letter == "P":
            name = name._replace(letter="p")
        if name.key in names:
            meaning = names[name.key]
            symbol = meaning if meaning.is_Symbol and name.key != "t" else name.symbol
            self.meanings[symbol] = meaning
            return symbol
        if name.letter in names and len(name.indices) == 1 and name.indices[0].is_Integer:
            power = f"{name.letter}^{name.indices[0]}"
            raise ValueError(f"Does {name.key} mean {power}? A pasted power loses its ^: add it.")
        known = ", ".join(map(shown, names))
        raise Unknown(f"The name {shown(name.key)} is unknown. Here you can use: {known}.")

    def is_function(self, name: Name) -> bool:
        return name.letter in "qQ" and self._formula.q is not None

    def call(self, name: Name, arguments: list[Any]) -> Any:
        q = self._formula.q
        parameters = [x for x in (u, v) if q.has(x)]
        by = [*name.indices, *[u] * name.mark.count("'")]
        if len(arguments) != len(parameters) or not set(by) <= set(parameters) or "^" in name.mark:
            usual = "q(u) or q'(u)" if len(parameters) == 1 else "q(u,v), q_u(u,v) or q_uv(u,v)"
            raise ValueError(f"Here q is written as {usual}.")
        symbol = sympy.Symbol(f"{shown(name.key)}({','.join(map(sympy.latex, arguments))})")
        at = {x: argument.xreplace(self.meanings) for x, argument in zip(parameters, arguments)}
        self.meanings[symbol] = (q.diff(*by) if by else q).xreplace(at)
        return symbol
