import os

import numpy as np
import pytest

from lecturelib import gl


def need(reason):
    """Skip for want of something, except in CI, where everything must be there."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def pytest_runtest_setup(item):
    for mark in item.iter_markers("gl"):
        try:
            for feature in mark.args or ["evaluators", "GLSL"]:
                gl.driver(feature)
        except gl.Unavailable as reason:
            need(str(reason))
    if item.get_closest_marker("browser"):
        from lab import CHROMIUM

        if CHROMIUM is None:
            need("Chromium is not on the PATH")


@pytest.fixture
def rng():
    return np.random.default_rng(2718)
