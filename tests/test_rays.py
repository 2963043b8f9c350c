import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose

from lecturelib import models
from lecturelib.geometry import curve, frames, spline
from lecturelib.geometry.rays import hit_curve, hull_steps

K = 27.61423749153968
QUARTER = np.array([[-50, 0], [-50, -K], [-K, -50], [0, -50]])
CIRCLE = [QUARTER @ np.linalg.matrix_power([[0, 1], [-1, 0]], k) + 100 for k in range(4)]
scales = pytest.mark.parametrize("scale", [1e-6, 1, 1e6])


@pytest.mark.parametrize(
    ("points", "origin", "direction", "t", "s"),
    [
        ([[10, 110], [56, 94], [31, 132], [15, 134]], [0, 134], [515, 0], [1], [15 / 515]),
        (
            [[452, 240], [462.667, 78.667], [480.667, -146.333], [506, -435]],
            [385, 146],
            [53, 97],
            [],
            [],
        ),
        ([[180, 0], [180, 100], [180, 200]], [0, 100], [1, 0], [0.5], [180]),
        (CIRCLE, [100, 100], [100, 0], [2], [0.5]),
        (CIRCLE, [100, 100], [-1, 0], [0], [50]),
        (CIRCLE, [0, 50], [1, 0], [1], [100]),
        ([[0, -1], [1, 1], [2, -1], [3, 1]], [0, 0], [1, 0], [0.5], [1.5]),
        ([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0.75], [1, 0], [0.5], [0.5]),
        ([[2, 2]] * 4, [0, 0], [1, 1], [0], [2]),
    ],
)
def test_hard_cases(points, origin, direction, t, s):
    hits = hit_curve(points, origin, direction)
    assert_allclose(hits.t, t)
    assert_allclose(hits.s, s)
    assert_allclose(hits.points, origin + np.outer(s, direction))
    assert not len(hits.overlaps)


def test_agrees_with_exact_root_isolation(rng):
    x = sympy.Symbol("x")
    for _ in range(60):
        points = rng.integers(-99, 99, (rng.integers(2, 7), 2))
        origin, (dx, dy) = rng.integers(-50, 50, 2), rng.integers(1, 9, 2).tolist()
        qx, qy = curve.evaluate(points - origin, x)
        zeros = set(sympy.real_roots(sympy.Poly(dx * qy - dy * qx, x)))
        ahead = sorted((float(qx.subs(x, z.n(30))), float(z)) for z in zeros if 0 <= z <= 1)
        assert_allclose(hit_curve(points, origin, [dx, dy]).t, [t for s, t in ahead if s >= 0])


@scales
def test_a_tangent_is_one_hit_and_a_near_miss_is_none(rng, scale):
    for points in rng.uniform(-scale, scale, (300, 4, 2)):
        t = rng.uniform(0.05, 0.95)
        at, along = curve.evaluate(points, t), frames.tangent(points, t)
        bend = curve.evaluate(curve.derivative(curve.derivative(points)), t)
        inward = frames.unit(bend - (bend @ along) * along)
        for gap, expected in [(0, 1), (-1e-11, 0), (1e-11, 2)]:
            hits = hit_curve(points, at + scale * (gap * inward - along), along)
            assert (np.abs(hits.t - t) < 1e-4).sum() == expected


@scales
def test_ends_joints_and_origins_on_the_curve_count_once(rng, scale):
    for points in rng.uniform(-scale, scale, (60, 5, 2)):
        chain, origin = spline.catmull_rom(points, "closed").pieces, rng.normal(size=2) * scale
        grazing = frames.tangent(chain[2], 0)
        inside = curve.evaluate(chain[1], rng.random())
        for pieces, start, direction, target in [
            *((chain, origin, joint - origin, joint) for joint in points),
            (chain[0], origin, points[1] - origin, points[1]),
            (chain, points[2] - scale * grazing, grazing, points[2]),
            (chain, inside, origin, inside),
        ]:
            hits = hit_curve(pieces, start, direction)
            assert (np.linalg.norm(hits.points - target, axis=1) < 1e-6 * scale).sum() == 1


@scales
def test_overlaps(rng, scale):
    for direction, origin in rng.normal(size=(30, 2, 2)) * scale:
        hits = hit_curve(origin + np.outer([1, 2, 3, 5], direction), origin, direction)
        assert_allclose(hits.overlaps, [[1, 5]])
        assert hits.t.tolist() == [0]
        straddling = origin + np.outer([-1, 0, 1, 2], direction)
        assert_allclose(hit_curve(straddling, origin, direction).overlaps, [[0, 2]], atol=1e-9)
        assert not hit_curve(origin - np.outer([1, 2], direction), origin, direction)


def test_a_ray_along_a_letters_foot():
    hits = hit_curve(models.glyph("H"), [-1, 0], [1, 0])
    assert len(hits) == len(hits.overlaps) == 2


def test_the_recursion_finds_clean_crossings_but_misses_a_graze():
    arch = [[0, 0], [1, 4], [6, 2], [8, 0]]
    found = [step.hit for step in hull_steps(arch, [-1, 1], [1, 0], 1e-6) if step.outcome == "hit"]
    assert_allclose(found, hit_curve(arch, [-1, 1], [1, 0]).points, atol=1e-5)
    origin, along = curve.evaluate(arch, 0.3) - frames.tangent(arch, 0.3), frames.tangent(arch, 0.3)
    assert "hit" not in {step.outcome for step in hull_steps(arch, origin, along, 1e-6)}


@pytest.mark.parametrize("method", [hit_curve, lambda *ray: hull_steps(*ray, 0.1)])
@pytest.mark.parametrize(
    ("points", "origin", "direction", "message"),
    [
        (QUARTER, [0, 0], [0, 0], "direction is zero"),
        (QUARTER, [0, np.nan], [1, 0], "origin"),
        (QUARTER, [0, 0], [1, 0, 0], "direction must be one 2D"),
        (np.ones((4, 3)), [0, 0], [1, 0], "must be 2D"),
    ],
)
def test_refused(method, points, origin, direction, message):
    with pytest.raises(ValueError, match=message):
        method(points, origin, direction)
