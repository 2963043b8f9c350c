"""Checks for "Culling and rays"."""

import numpy as np
import sympy

from lecturelib.exercises import exercise, formula, function
from lecturelib.exercises.examples import DOME
from lecturelib.exercises.tables import Function
from lecturelib.figures import Line
from lecturelib.figures.marks import Mark
from lecturelib.geometry import patch
from lecturelib.geometry.arrays import Array
from lecturelib.geometry.camera import Camera


@exercise("10.can_cull")
def can_cull(answer: Function) -> None:
    camera = Camera([0, 0, 6], [0, 0, 0], up=[0, 1, 0], near=1, far=9)

    def outside(net: Array, planes: Array) -> Array:
        return np.concatenate(net) @ planes[:, :3].T + planes[:, 3] < 0

    def draw(_: Array, __: Array, net: Array, planes: Array) -> list[Mark]:
        return [Line(camera.outline(), "rival", "the frustum"), Line([net, patch.transposed(net)])]

    centred = DOME - [1.5, 1.5, 0]
    shifts = [(6, 0, 0), (2, 0, 0), (0, -6, 0), (0, 0, -6), (0, 0, 8)]
    nets = [centred / 2, *(centred + shift for shift in shifts), centred * [4, 4, 1]]
    bulging = centred / 2 + [3, 0, 0]
    bulging[1:3, 1:3, 0] = -0.5  # its edges are out of view, and its middle is not
    function(
        answer,
        lambda *case: outside(*case).all(axis=0).any(),
        [(net, camera.planes()) for net in [*nets, bulging]],
        {
            "Each point is outside *some* plane, but they must all be outside the *same* one.": (
                lambda *case: 1 if outside(*case).any(axis=1).all() else np.nan
            ),
            "One point outside is not enough.": lambda *case: outside(*case).any(),
            "Its corners are outside, but its middle is in view. Test all sixteen points.": (
                lambda *case: outside(*case)[[0, 3, 12, 15]].all(axis=0).any()
            ),
            "One plane is enough. No point is outside all six.": lambda *case: outside(*case).all(),
        },
        draw,
    )


@exercise("10.boxes_tested")
def boxes_tested(answer: Function) -> None:
    k, delta = sympy.symbols("k delta", positive=True)
    levels = sympy.log(2 / delta, 2)
    mistakes = {
        "Count the first box too.": 4 * k * levels,
        "Each survivor has four quarters to test.": 1 + k * levels,
        "The patch starts 2 units across.": 1 + 4 * k * (levels - 1),
    }
    formula(answer, [k, delta], 1 + 4 * k * levels, mistakes)
