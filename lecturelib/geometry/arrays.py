"""What callers pass becomes an array here, or a ValueError that says why not.

An array is either float64 or *exact*: an object array of Fractions and SymPy expressions.
"""

import math
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Numbers = Any  # a number, a symbol, or an array or nested list of them

EPSILON = float(np.finfo(float).eps)
MAX_DEGREE = 1000  # a little further on, binomial coefficients overflow a float


class Degenerate(ValueError):
    """The input is well formed, but has collapsed so far that the answer does not exist."""


def checked(values: Numbers, name: str, exact: bool = False) -> Array:
    """Finite real numbers or symbols. With `exact`, integers do not become floats."""
    array = _rectangular(values, name)
    if array.dtype.kind not in "biufO":
        kind = "complex numbers" if array.dtype.kind == "c" else "text"
        raise ValueError(f"{name} must hold real numbers, not {kind}")
    if exact or array.dtype == object:
        entries = [_exact_entry(entry, name) for entry in array.astype(object).flat]
        return np.array(entries, dtype=object).reshape(array.shape)
    if not np.isfinite(array).all():
        index = np.argwhere(~np.isfinite(array))[0].tolist()
        cause = "NaN" if np.isnan(array[tuple(index)]) else "infinite"
        raise ValueError(f"{name} must be finite, but {name}{index or ''} is {cause}")
    return array.astype(np.float64, copy=False)


def unpacked(values: Numbers, name: str) -> Numbers:
    """A list as an array. An array, a number or a symbol is left as it is."""
    return checked(values, name) if isinstance(values, list | tuple | range) else values


def floats(values: Numbers, name: str) -> Array:
    """For functions that measure or compare, and so have no meaning on symbols."""
    array = checked(values, name)
    try:
        return array.astype(np.float64, copy=False)
    except (TypeError, OverflowError):
        raise ValueError(f"{name} must hold numbers that fit a float here, not symbols") from None


def number(value: Numbers, name: str) -> float:
    array = floats(value, name)
    if array.ndim:
        raise ValueError(f"{name} must be one number, but has shape {array.shape}")
    return float(array)


def control_points(points: Numbers, name: str = "points", exact: bool = False) -> Array:
    """One curve (n+1, d), or a batch of them."""
    array = checked(points, name, exact)
    if array.size == 0:
        raise ValueError(f"{name} is empty (shape {array.shape}): give at least one point")
    if array.ndim < 2:
        raise ValueError(
            f"{name} must have shape (..., n+1, d), one row for each point, "
            f"but has shape {array.shape}"
        )
    if array.shape[-2] > MAX_DEGREE + 1:
        raise ValueError(f"{name} has degree {array.shape[-2] - 1}; the limit is {MAX_DEGREE}")
    return array


def net(nets: Numbers, name: str = "net", exact: bool = False) -> Array:
    """One patch (m+1, n+1, d), or a batch of them."""
    array = checked(nets, name, exact)
    if array.ndim < 3 or not array.size:
        raise ValueError(
            f"{name} must have shape (..., m+1, n+1, d) and not be empty, not {array.shape}"
        )
    return array


def model(nets: Numbers, name: str = "nets") -> Array:
    """For numeric functions of patches in space: always (k, m+1, n+1, 3)."""
    array = net(floats(nets, name), name)
    if array.shape[-1] != 3 or not all(2 <= size <= 16 for size in array.shape[-3:-1]):
        raise ValueError(f"{name} must be 3D, of degrees 1 to 15, but has shape {array.shape}")
    return array.reshape(-1, *array.shape[-3:])


def positive(value: Numbers, name: str) -> float:
    if (result := number(value, name)) <= 0:
        raise ValueError(f"{name} must be positive, not {result}")
    return result


def vector(value: Numbers, name: str, dimension: int) -> Array:
    array = floats(value, name)
    if array.shape != (dimension,):
        raise ValueError(f"{name} must be one {dimension}D vector, but has shape {array.shape}")
    return array


def window(view: Numbers) -> Array:
    array = floats(view, "view")
    if array.shape != (2, 2) or (array[:, 0] >= array[:, 1]).any():
        raise ValueError(f"view must be ((left, right), (bottom, top)), not {array.tolist()}")
    return array


def one_curve(points: Numbers, name: str = "points") -> Array:
    """For numeric functions that take no batch."""
    array = control_points(floats(points, name), name)
    if array.ndim != 2:
        raise ValueError(f"{name} must be one curve, shape (n+1, d), but has shape {array.shape}")
    return array


def parameters(t: Numbers, name: str = "t", exact: bool = False) -> Array:
    """One parameter, or a row of them."""
    array = checked(t, name, exact)
    if array.ndim > 1:
        raise ValueError(f"{name} must be a number or a flat list, but has shape {array.shape}")
    if array.size == 0:
        raise ValueError(f"{name} is empty: give at least one parameter")
    return array


def curve_and_parameters(points: Numbers, t: Numbers) -> tuple[Array, Array]:
    """Both checked, and both exact if either is, so that no float slips into a proof."""
    floated = control_points(points), parameters(t)
    if object not in (floated[0].dtype, floated[1].dtype):
        return floated
    return control_points(points, exact=True), parameters(t, exact=True)


def _rectangular(values: Numbers, name: str) -> Array:
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries: fill them in first")
    try:
        return np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} is ragged: its rows are not all the same length") from None


def _exact_entry(entry: Any, name: str) -> Any:
    if hasattr(entry, "free_symbols"):  # a SymPy expression, recognised without importing SymPy
        finite = _is_finite(entry)
    elif isinstance(entry, Integral):
        return Fraction(int(entry))  # an int would turn into a float at the first `/ 3`
    elif isinstance(entry, Real):
        finite = isinstance(entry, Fraction) or math.isfinite(entry)
    elif isinstance(entry, list | tuple | np.ndarray):
        raise ValueError(f"{name} is ragged: its rows are not all the same length")
    else:
        raise ValueError(f"{name} must hold real numbers or symbols, not {entry!r}")
    if not finite:
        raise ValueError(f"{name} must be finite, but holds {entry}, which is NaN or infinite")
    return entry


def _is_finite(expression: Any) -> bool:
    """Infinity may still be the limit of a sum or an integral."""
    if expression.is_Atom:
        return expression.is_finite is not False and not expression.has(math.nan)
    return not (expression.is_Add or expression.is_Mul) or all(map(_is_finite, expression.args))
