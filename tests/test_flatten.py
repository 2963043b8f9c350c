import numpy as np
import pytest
from scipy.interpolate import BPoly

from lecturelib.geometry import flatten
from lecturelib.models import classroom_curve

FAR = [[2289292.75, 258.99249267578125]] + [[2289293, 258.99249267578125]] * 3
HARD = [  # points, tolerance, distance from the chord, midpoint test
    ([[0, 200], [100, 0], [200, 400], [300, 200]], 0.1, 57.735026918962575, 0),
    ([[0, 10], [-10, 10], [180, 10], [60, 10]], 0.25, 39.88356824761263, 41.25),
    (
        [[11.71726, 9.07143], [1.889879, 13.22917], [18.142855, 19.27679], [18.142855, 19.27679]],
        *(0.01, 4.68068969942713, 4.001519190103087),
    ),
    ([[377, 469], [377, 468], [377, 472], [377, 472]], 0.005, 0.16049382716049382, 0.375),
    (FAR, 0.1, 0, 0.09375),
]
KINDS = {
    "plain": lambda p: p,
    "S": lambda p: np.array([p[0], p[1], -p[1], -p[0]]),
    "closed loop": lambda p: p[[0, 1, 2, 0]],
    "cusp": lambda p: np.array([[0, 0], [1, 1], [0, 1], [1, 0]]) @ p[:2],
    "collinear": lambda p: p[:, :1] * p[0],
    "there and back": lambda p: p[[0, 1, 1, 0]],
    "far away": lambda p: p + 1e9,
    "point": lambda p: p[[0, 0, 0, 0]],
    "degree 7": lambda p: np.vstack([p, -p]),
}


def sampled_errors(points, cuts):
    points = np.asarray(points, float)
    q = BPoly((points - points[0])[:, None], [0, 1])(np.linspace(cuts[:-1], cuts[1:], 101))
    chord = q[-1] - q[0]
    along = ((q - q[0]) * chord).sum(-1) / np.maximum((chord**2).sum(-1), 1e-300)
    return np.linalg.norm(q - q[0] - along.clip(0, 1)[..., None] * chord, axis=-1).max(axis=0)


def assert_within(points, tolerance, method):
    cuts = method(points, tolerance)
    assert cuts[0] == 0 and cuts[-1] == 1 and (np.diff(cuts) > 0).all()
    assert sampled_errors(points, cuts).max() <= tolerance


@pytest.mark.parametrize(("points", "tolerance", "distance", "midpoint"), HARD)
def test_hard_cases(points, tolerance, distance, midpoint):
    assert flatten.midpoint_error(points) == pytest.approx(midpoint)
    assert flatten.safe_error(points) >= distance
    assert distance - 1e-9 <= flatten.errors(points, [0, 1])[0] <= 1.3 * distance + 1e-9
    assert_within(points, tolerance, flatten.breakpoints)
    assert_within(points, tolerance, flatten.by_halving)


@pytest.mark.parametrize("method", [flatten.breakpoints, flatten.by_halving])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("dimension", [2, 3])
def test_the_tolerance_holds(rng, method, kind, dimension):
    for points in rng.normal(size=(15, 4, dimension)):
        assert_within(KINDS[kind](points), 10 ** rng.uniform(-3.5, 0), method)


def test_the_midpoint_test_is_fooled_by_the_classroom_curve():
    cuts = flatten.by_halving(classroom_curve(), 0.1, flatten.midpoint_error)
    assert sampled_errors(classroom_curve(), cuts) == pytest.approx([42.87], abs=0.01)


def greedy_count(points, tolerance):
    start, count = 0, 1
    while sampled_errors(points, [start, 1])[0] > tolerance:
        low, high = start, 1
        for _ in range(14):
            middle = (low + high) / 2
            fits = sampled_errors(points, [start, middle])[0] <= tolerance
            low, high = (middle, high) if fits else (low, middle)
        start, count = low, count + 1
    return count


@pytest.mark.parametrize("tolerance", [4, 1, 0.25, 0.02])
def test_few_segments(rng, tolerance):
    curves = rng.uniform(0, 100, (40, 4, 2))
    ours = sum(len(flatten.breakpoints(points, tolerance)) - 1 for points in curves)
    ratio = ours / sum(greedy_count(points, tolerance) for points in curves)
    assert ratio <= 1.10


@pytest.mark.parametrize("method", [flatten.breakpoints, flatten.by_halving])
@pytest.mark.parametrize(
    ("points", "tolerance", "message"),
    [
        (FAR, 0, "positive"),
        (FAR, -1, "positive"),
        (FAR, np.nan, "NaN"),
        (FAR, 1e-10, "resolve"),
        (classroom_curve() * 1e-200, 1e-202, "above 1e-100"),
        (classroom_curve(), 1e-10, "100,000 segments"),
        ([[0, 0], [np.nan, 1], [2, 1], [3, 0]], 0.1, "NaN"),
    ],
)
def test_refused(method, points, tolerance, message):
    with pytest.raises(ValueError, match=message):
        method(points, tolerance)


def test_a_test_that_never_passes_does_not_recurse_for_ever():
    with pytest.raises(ValueError, match="halvings"):
        flatten.by_halving(FAR, 0.1, lambda p: np.linalg.norm(p[0] - p[1] - p[2] - p[3]))
