"""Checks for "Subdivision in shaders". Each runs the student's shader on the driver."""

import numpy as np

from lecturelib import models
from lecturelib.exercises import Wrong, exercise, function
from lecturelib.exercises.examples import ARCH, DOME, scattered, two_curves
from lecturelib.exercises.tables import shader
from lecturelib.figures import Line, Surface
from lecturelib.geometry import curve
from lecturelib.geometry.arrays import Array
from lecturelib.gl import stages


@exercise("13.split_cubic")
def split_cubic(answer: str) -> None:
    def with_r1(points: Array, t: float) -> Array:
        halves = np.array(curve.split(points, t))
        halves[1, 2] = curve.reductions(points, t)[1][1]
        return halves

    function(
        shader(answer, stages.split),
        curve.split,
        [(ARCH, 0.5), (scattered(4, 3), 0.3)],
        {
            "The right half runs backwards. It should start at `t0`.": (
                lambda p, t: [curve.split(p, t)[0], curve.split(p, t)[1][::-1]]
            ),
            "`r1` belongs to neither half.": with_r1,
        },
        two_curves,
        tolerance=1e-5,
    )


@exercise("13.level_by_length")
def level_by_length(answer: str) -> None:
    run = shader(answer, stages.tessellate)
    lopsided = models.torus() @ scattered(3, 3) / 5
    mesh = run([np.rot90(net, k) for k, net in enumerate(lopsided.round(4))], 0.4)
    if len(cracks := mesh.open_edges()):
        raise Wrong(
            "The model cracks. The level must depend on the edge alone, and not on its direction.",
            marks=[Surface(mesh), Line(cracks, "rival", "open edges")],
        )

    def segments_round_the_border(net: Array, tolerance: float) -> int:
        return len(run(net, tolerance).open_edges())

    def counting(step: int, net: Array, tolerance: float) -> float:
        edges = np.concatenate([net[::3], net.swapaxes(0, 1)[::3]])[:, ::step]
        return np.ceil(
            np.linalg.norm(np.diff(edges, axis=1), axis=-1).sum(axis=1) / tolerance
        ).sum()

    spike = DOME.copy()  # whose inside asks for more than its edges do
    spike[1:3, 1:3, 2] = 50
    function(
        segments_round_the_border,
        lambda *case: counting(1, *case),
        [(DOME, 0.35), (DOME * [1, 2, 3], 0.45), (spike, 0.7)],
        {"That is the chord. Add up the polygon's three legs.": lambda *case: counting(3, *case)},
    )
