"""Checks for "Terrain"."""

import numpy as np
import sympy

from lecturelib.exercises import Wrong, exercise, formula
from lecturelib.exercises.tables import Function, numbers
from lecturelib.figures import Surface
from lecturelib.geometry import frames, patch, terrain
from lecturelib.geometry.arrays import Array

U = np.linspace(0, 1, 5)


@exercise("14.reach")
def reach(answer: Function) -> None:
    height, roughness = sympy.symbols("height roughness", positive=True)
    total = height / (1 - roughness)
    mistakes = {
        "The first move, `height` itself, is missing from the sum.": total - height,
        "That holds only for a roughness of one half.": 2 * height,
    }
    formula(answer, [height, roughness], total, mistakes)


@exercise("14.twist_estimate")
def twist_estimate(answer: Function) -> None:
    z = np.array(sympy.symbols("z:3:3")).reshape(3, 3)
    truth = patch.twist(terrain.patches(z)[0, 0], 1, 1)[2]
    mistakes = {
        "Each of the two slopes divides by 2.": 2 * truth,
        "A Catmull-Rom slope is *half* of the difference.": 4 * truth,
        "The sign is wrong. Each slope is later minus earlier.": -truth,
    }
    formula(answer, [z], truth, mistakes)


@exercise("14.landscape")
def landscape(answer: Function) -> None:
    nets, again, other = (numbers(answer, [seed]) for seed in ("Ada", "Ada", 2))
    if nets.shape[2:] != (4, 4, 3) or min(nets.shape[:2]) < 8:
        raise Wrong(f"The shape should be (a, b, 4, 4, 3), at least 8 by 8, but is {nets.shape}.")
    if not np.isfinite(nets).all():
        raise Wrong("Some control points are NaN or infinite.")
    if not np.array_equal(nets, again):
        raise Wrong(
            "One seed gave two landscapes. Take all your randomness from `noise`, with the seed."
        )
    if np.ptp(nets[..., 2]) < 1e-3 * np.ptp(nets[..., :2]):
        raise Wrong("The landscape is flat.")
    if np.array_equal(nets, other):
        raise Wrong("Two seeds gave one landscape. Pass the seed on to `noise`.")
    for rows in (nets, patch.transposed(nets.swapaxes(0, 1))):
        if fault := _seam_fault(rows[:-1], rows[1:]):
            raise Wrong(
                f"Neighbouring patches {fault}. Shape the heights first, and make patches last.",
                marks=[Surface(patch.grid(nets, U, U), role="second")],
            )


def _seam_fault(left: Array, right: Array) -> str:
    if np.abs(left[:, :, 3] - right[:, :, 0]).max() > 1e-9 * np.abs(left).max():
        return "do not meet"
    crease = frames.angle(frames.normal(left, 1, U), frames.normal(right, 0, U)).max()
    return f"meet at a crease of {crease:.2g}°" if crease > 1e-4 else ""
