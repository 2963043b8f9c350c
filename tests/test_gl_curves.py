from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.interpolate import BPoly

from lecturelib import gl
from lecturelib.engines import compare
from lecturelib.gl import evaluators, kernels
from lecturelib.models import classroom_curve

pytestmark = pytest.mark.gl
T = np.linspace(0, 1, 11)
KERNEL = """\
vec3 evaluateCubicBezier(vec3 p0, vec3 p1, vec3 p2, vec3 p3, float t) {
    vec3 line = mix(p0, p3, t);
    return line;
}
"""


@pytest.mark.parametrize("engine", [evaluators.curve, kernels.curve])
@pytest.mark.parametrize("shape", [(4, 3), (4, 2), (4, 1), (4, 4), (4, 7), (1, 3), (2, 2), (8, 3)])
@pytest.mark.parametrize("scale", [1e-6, 1e6])
def test_agrees_with_scipy(rng, engine, shape, scale):
    points = rng.uniform(-scale, scale, (2, 3, *shape))
    result = engine(points, T)
    assert result.shape == (2, 3, 11, shape[1])
    assert_allclose(result[1, 2], BPoly(points[1, 2][:, None], [0, 1])(T), atol=5e-6 * scale)
    assert engine(points[0, 0], 0.5).shape == shape[1:]


def test_comparison_reports_real_float32_errors():
    comparison = compare(classroom_curve())
    assert comparison.errors["NumPy"] < 1e-15
    assert 1e-9 < comparison.errors["OpenGL"] < 5e-6
    assert 1e-9 < comparison.errors["GLSL"] < 5e-6
    assert gl.driver().renderer in comparison.driver


def test_a_students_kernel_is_what_runs():
    points = classroom_curve()
    assert_allclose(kernels.curve(points, T, KERNEL), np.linspace(*points[::3], 11), atol=1e-4)
    assert compare(points, source=KERNEL).errors["GLSL"] > 0.1


def test_order_past_the_drivers_limit():
    limit = evaluators.max_order()
    assert_allclose(evaluators.curve(np.ones((limit, 3)), 0.5), 1, atol=1e-5)
    with pytest.raises(ValueError, match=f"GL_MAX_EVAL_ORDER is {limit}"):
        evaluators.curve(np.ones((limit + 1, 3)), 0.5)


def test_any_thread(rng):
    curves = rng.normal(size=(24, 4, 3))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda p: [evaluators.curve(p, 1), kernels.curve(p, 0)], curves))
    assert_allclose(results, curves[:, [3, 0]], atol=1e-5)
