"""Patches to triangles: as few as the tolerance allows, and with no cracks."""

import numpy as np

from . import arrays, cells, flatten, patch, rounding, seams
from .arrays import Array, Numbers
from .cells import Cells
from .mesh import Mesh

MAX_PATCHES = 100_000


def adaptive(nets: Numbers, tolerance: float) -> Mesh:
    """A mesh within the tolerance of the patches, in which neighbours share vertices by index.

    Patches are neighbours if they have an edge's control points in common, in either order.
    """
    found, tolerance = prepared(nets, tolerance)
    active, tangled = Cells.whole(found.nets), seams.tangled(found)
    active = Cells.joined(
        [active[~tangled], active[tangled].halved(0).halved(0).halved(1).halved(1)]
    )
    done: list[Cells] = []
    while len(active):
        uu, uv, vv = bounds(active.nets) / (8 * tolerance)
        # Refuse early, by the fewest cells that each of these could end as. The bounds overrate
        # large cells, so allow for that at first.
        fewest = np.maximum(np.sqrt(np.maximum(uu, vv)), 2 * (np.sqrt(uu * vv) + uv)).clip(1).sum()
        allowance = 0.7 if len(done) >= 6 else 32
        if 2 * (sum(map(len, done)) + fewest / allowance) > cells.MAX_TRIANGLES:
            raise cells.too_many()
        flat = uu + 2 * uv + vv <= 1
        # Halve the way that bends more; if only twist is left, the longer way.
        in_u = np.where(np.maximum(uu, vv) > uv / 4, uu >= vv, np.less_equal(*active.size.T[::-1]))
        done.append(active[flat])
        active = Cells.joined([active[~flat & in_u].halved(0), active[~flat & ~in_u].halved(1)])
    return cells.stitch(Cells.joined(done), found)


def bounds(nets: Array) -> Array:
    """Bounds on |q_uu|, |q_uv| and |q_vv|, from the hulls of those derivatives' nets.

    Any triangle with its corners on the patch is within (M_uu + 2 M_uv + M_vv) / 8 of it.
    """
    seconds = (patch.derivative(nets, 2 - k, k) for k in range(3))
    return np.sqrt([np.einsum("kijd,kijd->kij", x, x).max(axis=(1, 2)) for x in seconds])


def prepared(nets: Numbers, tolerance: float) -> tuple[seams.Seams, float]:
    """The model's seams, and what is left of the tolerance after closing them."""
    nets = arrays.model(nets)
    if len(nets) > MAX_PATCHES:
        raise ValueError(f"nets has {len(nets):,} patches; the limit is {MAX_PATCHES:,}")
    tolerance = flatten.usable_tolerance(nets, tolerance)
    reach = 2 * float(rounding.possible(nets, (0, 1, 2, 3)))
    found = seams.find(nets, min(reach, tolerance / 8))
    return found, tolerance - np.linalg.norm(found.nets - nets, axis=-1).max()
