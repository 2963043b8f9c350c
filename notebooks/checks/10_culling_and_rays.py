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


@exercise("10.can_cull", barred=["lecturelib.geometry.culling"])
def can_cull(answer: Function) -> None:
    camera = Camera([0, 0, 6], [0, 0, 0], up=[0, 1, 0], near=1, far=9)

    def outside(net: Array, planes: Array) -> Array:
        return np.concatenate(net) @ planes[:, :3].T + planes[:, 3] < 0

    def truth(net: Array, planes: Array) -> bool:
        return outside(net, planes).all(axis=0).any()

    def draw(_: Array, __: Array, net: Array, planes: Array) -> list[Mark]:
        return [Line(camera.outline(), "rival", "the frustum"), Line([net, patch.transposed(net)])]

    centred = DOME - [1.5, 1.5, 0]
    shifts = [(6, 0, 0), (2, 0, 0), (0, -6, 0), (0, 0, -6), (0, 0, 8), (-9, 0, 0), (0, 9, 0)]
    nets = [centred / 2, *(centred + shift for shift in shifts), centred * [4, 4, 1]]
    bulging = centred / 2 + [3, 0, 0]
    bulging[1:3, 1:3, 0] = -0.5  # its edges are out of view, and its middle is not
    nets.append(bulging)
    flat = centred * [0.1, 0.1, 0]
    nets += [flat + [0, 0, z] for z in (5.01, 4.99, 5)]  # about the near plane, and on it
    for i, j in np.ndindex(4, 4):  # each point in turn is the only one short of the far plane
        nets.append(flat - [0, 0, 3.25])
        nets[-1][i, j, 2] = -2.75
    function(
        answer,
        truth,
        [(net, camera.planes()) for net in nets],
        {
            "Each point is outside *some* plane, but they must all be outside the *same* one.": (
                lambda *case: outside(*case).any(axis=1).all()
            ),
            "Each plane has a constant too: $f(x) = n \\cdot x + c$.": (
                lambda net, planes: truth(net, planes * [1, 1, 1, 0])
            ),
            "The outside is where $f$ is *negative*.": lambda net, planes: truth(net, -planes),
            "A point on a plane is not outside it. Compare strictly.": (
                lambda net, planes: truth(net, planes - [0, 0, 0, 1e-12])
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
    k, delta = sympy.Symbol("k", positive=True, integer=True), sympy.Symbol("delta", positive=True)
    levels = sympy.log(2 / delta, 2)
    mistakes = {
        "Count the first box too.": 4 * k * levels,
        "Each survivor has four quarters to test.": 1 + k * levels,
        "The patch starts 2 units across.": 1 + 4 * k * (levels - 1),
    }
    formula(answer, [k, delta], 1 + 4 * k * levels, mistakes, where=delta < 2)


# The tests try these. Each is another right way to write the solution.
RIGHT = {
    "10.can_cull": [
        """
        for *normal, c in planes:
            if all(np.dot(normal, p) + c < 0 for row in net for p in row):
                return True
        return False
        """,
        "return (np.insert(net, 3, 1, axis=2) @ planes.T).max(axis=(0, 1)).min() < 0",
    ],
    "10.boxes_tested": [
        "return 1 + 4 * k * math.log2(2 / delta)",
        "return 1 + 4 * k * (1 - sympy.log(delta, 2))",
        "return 1 + 4 * k * sympy.log(2 / delta) / np.log(2)",
    ],
}
# (an answer, the advice due), or (text of the solution, a slip in its place, the advice due)
WRONG = {
    "10.can_cull": [
        ("net.reshape", "net[::3, ::3].reshape", "all sixteen"),
        (".all(axis=0).any()", ".any(axis=1).all()", "*same*"),
        (".all(axis=0)", "", "not enough"),
        ("net.reshape", "net[:3, :3].reshape", "wrong result"),
        ("net.reshape", "net[1:, 1:].reshape", "wrong result"),
        ("< 0", "< 1", "wrong result"),
        ("< 0", "< -0.1", "wrong result"),
        ("< 0", "<= 0", "strictly"),
        ("< 0", "> 0", "*negative*"),
        (" + planes[:, 3]", "", "constant"),
        (".all(axis=0)", ".all(axis=0)[:4]", "wrong result"),
        (".all(axis=0)", ".all(axis=0)[1:]", "wrong result"),
        ("return not culling.visible(net, Camera([0, 0, 6], [0, 1, 0]))", "would do the job"),
    ],
    "10.boxes_tested": [
        ("4 * ", "", "four quarters"),
        ("return 1 + 4 * k * math.ceil(math.log2(2 / delta))", "wrong result"),
        ("return 4 * k * np.log2(2 / delta)", "first box"),
    ],
}
