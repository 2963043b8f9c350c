"""Every engine refuses the same things, by name, whether or not there is a driver."""

import numpy as np
import pytest
import sympy

from lecturelib import gl
from lecturelib.engines import compare
from lecturelib.geometry import arclength, curve, frames

GOOD = [[0, 0], [1, 2], [3, 2], [4, 0]]
ENGINES = [
    *(curve.evaluate, curve.de_casteljau, curve.split, frames.tangent),
    *(arclength.length, gl.evaluators.curve, gl.kernels.curve, compare),
]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("points", "t", "message"),
    [
        ([[0, 0], [1]], 0.5, "points is ragged"),
        ([], 0.5, "points is empty"),
        ([[], []], 0.5, "points is empty"),
        ([[0, 0], [np.nan, 1]], 0.5, r"points\[1, 0\] is NaN"),
        ([[0, 0], [1, -np.inf]], 0.5, "infinite"),
        ([[0, 0], [1, sympy.nan]], 0.5, "points must be finite"),
        ([0, 1, 2, 3], 0.5, "points must have shape"),
        ([["0", "1"]], 0.5, "not text"),
        ([[0, None]], 0.5, "not None"),
        ([[0, 1j]], 0.5, "complex"),
        (np.zeros((2000, 2)), 0.5, "limit"),
        (GOOD, np.nan, "t is NaN"),
        (GOOD, [0, np.inf], "infinite"),
        (GOOD, [], "t is empty"),
        (GOOD, [[0, 1]], "t must be a number or a flat list"),
    ],
)
def test_refused_with_the_cause(engine, points, t, message):
    with pytest.raises(ValueError, match=message):
        engine(points, t)


@pytest.mark.parametrize("engine", [gl.evaluators.curve, gl.kernels.curve])
def test_opengl_refuses_what_it_cannot_hold(engine):
    with pytest.raises(ValueError, match="float32"):
        engine([[0, 1e39]], 0.5)
    with pytest.raises(ValueError, match="not symbols"):
        engine(GOOD, sympy.Symbol("u"))
    with pytest.raises(ValueError, match="limit"):
        engine(np.zeros((10_000, 4, 2)), np.zeros(10_000))
