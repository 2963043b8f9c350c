"""Rays against patches, by subdivision, many rays at a time."""

from dataclasses import dataclass

import numpy as np

from . import arrays, curve, flatten, frames, rounding
from .arrays import EPSILON, Array, Degenerate, Numbers

CHUNK = 4096  # (ray, piece) pairs in hand at once, which bounds the memory
MAX_PAIRS = 500_000_000  # rays times patches


@dataclass(frozen=True, eq=False)
class PatchHits:
    """Each ray's nearest hit, at origin + s * direction. A miss has s = inf and patch = -1."""

    s: Array
    patch: Array
    u: Array
    v: Array

    @property
    def found(self) -> Array:
        return self.patch >= 0


def hit_patches(
    nets: Numbers, origins: Numbers, directions: Numbers, tolerance: float | None = None
) -> PatchHits:
    """Origins and directions (..., 3) broadcast together.

    No true hit is missed, and each one reported is within the tolerance of the surface. By
    default that is 1e-4 of the smallest patch's size, or 1e-5 of the model's if that is less.
    """
    nets = arrays.model(nets)
    rays = [arrays.floats(origins, "origins"), arrays.floats(directions, "directions")]
    if any(x.shape[-1:] != (3,) for x in rays):
        raise ValueError(f"origins and directions must be 3D, not {rays[0].shape}, {rays[1].shape}")
    if not rays[1].any(axis=-1).all():
        raise Degenerate("a direction is zero, so there is no ray")
    rays = list(np.broadcast_arrays(*rays))
    if rays[0].size // 3 * len(nets) > MAX_PAIRS:
        raise ValueError(f"rays times patches may be at most {MAX_PAIRS:,}")
    origins, directions = (x.reshape(-1, 3) for x in rays)
    if tolerance is None:
        tolerance = _default_tolerance(nets)
    tolerance = flatten.usable_tolerance(nets, tolerance)

    best = np.tile([np.inf, -1, 0, 0], (len(origins), 1))  # distance, patch, u, v
    centres = nets.mean(axis=(1, 2))
    radii = np.linalg.norm(nets - centres[:, None, None], axis=-1).max(axis=(1, 2)) + tolerance
    step = max(4 * CHUNK // len(nets), 1)
    for start in range(0, len(origins), step):
        part = slice(start, start + step)
        axes, origin = _ray_axes(directions[part]), origins[part]
        aside = (centres - origin[:, None]) @ axes[:, :2].swapaxes(1, 2)
        ray, k = np.nonzero(np.linalg.norm(aside, axis=-1) <= radii)  # bounding spheres first
        local = np.einsum("pijd,pad->ijap", nets[k] - origin[ray, None, None], axes[ray])
        _search(
            local,
            np.array([ray, k, 0 * k, 0 * k, 0 * k + 1, 0 * k + 1], float),
            best[part],
            tolerance,
        )

    distance, k, u, v = (column.reshape(rays[0].shape[:-1]) for column in best.T)
    return PatchHits(distance / np.linalg.norm(rays[1], axis=-1), k.astype(int), u, v)


def _default_tolerance(nets: Array) -> float:
    """By the smallest patch, so that a wide floor does not coarsen what stands on it."""
    least = rounding.STEPS**2 * EPSILON * np.abs(nets).max()
    sizes = rounding.extent(nets, (1, 2, 3))
    whole = float(rounding.extent(nets, (0, 1, 2, 3))) or 1
    return float(max(np.min(1e-4 * sizes[sizes > least], initial=1e-5 * whole), least))


def _ray_axes(directions: Array) -> Array:
    """For each ray, axes in which it is the positive z axis."""
    z = frames.unit(directions)
    x = frames.unit(np.cross(z, np.eye(3)[np.abs(z).argmin(axis=1)]))
    return np.stack([x, np.cross(z, x), z], axis=1)


def _search(local: Array, labels: Array, best: Array, tolerance: float) -> None:
    """Halve each piece whose box holds its ray, until the box is smaller than the tolerance.

    Pairs lie along the last axis, where NumPy is quickest. `local` is (m+1, n+1, 3, pairs), and
    the rows of `labels` are the ray, the patch, the least u and v, and the extent in u and v.
    Stopping at a small box, not at a flat pair of triangles, leaves no crack to slip through.
    """
    halves = [np.concatenate(curve.split(np.eye(size), 0.5)) for size in local.shape[:2]]
    stack, slack = [(local, labels)], tolerance / 100
    while stack:
        local, labels = stack.pop()
        low, high = local.min(axis=(0, 1)), local.max(axis=(0, 1))
        ray = labels[0].astype(int)
        alive = (
            (low[:2] <= slack).all(axis=0) & (high >= -slack).all(axis=0) & (low[2] < best[ray, 0])
        )
        small = (high - low).max(axis=0) <= tolerance / 2
        done = np.flatnonzero(alive & small)
        if len(done):
            done = done[np.argsort(low[2, done])]
            done = done[np.unique(ray[done], return_index=True)[1]]  # each ray's nearest
            middles = labels[2:4, done] + labels[4:, done] / 2
            best[ray[done]] = np.vstack([low[2, done].clip(0), labels[1, done], middles]).T

        going = np.flatnonzero(alive & ~small)
        if len(going) > CHUNK:  # the nearer half first, since its hits may rule out the rest
            going = going[np.argsort(-low[2, going])]
            stack += [(local.take(x, -1), labels[:, x]) for x in np.array_split(going, 2)]
        elif len(going):
            stack.append(_halved(local.take(going, -1), labels[:, going], halves))


def _halved(local: Array, labels: Array, halves: list[Array]) -> tuple[Array, Array]:
    """Each piece cut across its longer way."""
    lengths = [np.abs(np.diff(local, axis=axis)).max(axis=(0, 1, 2)) for axis in (0, 1)]
    in_v = lengths[1] > lengths[0]
    nets, tags = [], []
    for axis, chosen in enumerate([~in_v, in_v]):
        both = np.tensordot(halves[axis], local.compress(chosen, axis=-1), (1, axis))
        nets += [np.moveaxis(half, 0, axis) for half in np.split(both, 2)]
        first = labels[:, chosen]
        first[4 + axis] /= 2
        second = first.copy()
        second[2 + axis] += first[4 + axis]
        tags += [first, second]
    return np.concatenate(nets, axis=-1), np.concatenate(tags, axis=-1)
