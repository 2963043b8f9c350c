"""Checks for "Patches"."""

import numpy as np
import sympy

from lecturelib import symbolic
from lecturelib.exercises import exercise, formula, function
from lecturelib.exercises.examples import DOME, scattered
from lecturelib.exercises.tables import Function
from lecturelib.geometry import frames, patch
from lecturelib.geometry.arrays import Array


@exercise("07.patch_point")
def patch_point(answer: Function) -> None:
    function(
        answer,
        patch.evaluate,
        [(DOME, 1.0, 0.0), (DOME, 0.25, 0.5), (scattered(4, 4, 3), 0.3, 0.8)],
        {
            "$u$ and $v$ are swapped. Along `net[i]`, $j$ changes, and $j$ goes with $v$.": (
                lambda net, u, v: patch.evaluate(net, v, u)
            ),
            "Those are the control points of an iso-curve. Evaluate that too.": (
                lambda net, u, v: patch.at_v(net, v)
            ),
        },
    )


@exercise("07.untwisted")
def untwisted(answer: Function) -> None:
    net = symbolic.net()
    p = net[..., 0]
    [truth] = sympy.solve(patch.twist(net, 1, 1)[0], p[2, 2])
    mistakes = {
        "That is $p_{11}$, for the corner $(0,0)$.": p[0, 1] + p[1, 0] - p[0, 0],
        "That follows from the misprint. A point's weights must sum to 1.": -truth,
        "That is the middle of the cell's diagonal, not its far corner.": (p[2, 3] + p[3, 2]) / 2,
    }
    formula(answer, [p], truth, mistakes)


@exercise("07.corner_normal")
def corner_normal(answer: Function) -> None:
    def legs(net: Array) -> Array:
        return np.cross(net[1, 0] - net[0, 0], net[0, 1] - net[0, 0])

    function(
        answer,
        lambda net: frames.normal(net, 0, 0),
        [(DOME,), (scattered(4, 4, 3),)],
        {
            "That is $q_v \\times q_u$, the other side.": lambda net: -frames.normal(net, 0, 0),
            "The direction is right. Now make its length 1.": legs,
            "The direction is right, but its length should be 1.": lambda net: 9 * legs(net),
            "Those are chords. The patch leaves a corner along the legs of its net.": (
                lambda net: frames.normal(net[::3, ::3], 0, 0)
            ),
        },
    )
