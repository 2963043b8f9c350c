"""Bézier patches of any degrees: q(u, v) = Σ Σ B_i(u) B_j(v) net[i, j].

A patch is a curve along u whose control points are curves along v, and most of this file is
`curve` applied to one axis or the other.
"""

import numpy as np

from . import arrays, curve
from .arrays import Array, Numbers


def evaluate(net: Numbers, u: Numbers, v: Numbers) -> Array:
    """q at pairs of parameters. u and v broadcast to some shape S; the result is (..., *S, d).

    >>> evaluate([[[0], [0]], [[0], [8]]], 0.5, [0.5, 1]).tolist()
    [[2.0], [4.0]]
    """
    return point_of_each(*aligned(net, u, v))


def grid(nets: Numbers, us: Numbers, vs: Numbers) -> Array:
    """q at every u with every v: (..., len(us), len(vs), d)."""
    nets, us, vs = _checked(nets, us, vs)
    *batch, m, n, d = nets.shape
    along_u = curve.blending(m - 1, arrays.parameters(us, "us").reshape(-1))
    along_v = curve.blending(n - 1, arrays.parameters(vs, "vs").reshape(-1))
    # Each coordinate is the matrix product B(u) P B(v)ᵀ. Stacking the coordinates makes that one
    # tall product for each patch, the shape that NumPy is quickest at.
    rows = along_u @ np.moveaxis(nets, -1, -3)
    planes = rows.reshape(*batch, -1, n) @ along_v.T
    return np.moveaxis(planes.reshape(*batch, d, *us.shape, *vs.shape), len(batch), -1)


def at_u(net: Numbers, u: Numbers) -> Array:
    """Control points of the curve along v that holding u leaves: (..., [len(u),] n+1, d)."""
    net, u, _ = _checked(net, u, 0)
    *batch, m, n, d = net.shape
    return curve.evaluate(net.reshape(*batch, m, n * d), u).reshape(*batch, *u.shape, n, d)


def at_v(net: Numbers, v: Numbers) -> Array:
    return at_u(transposed(net), v)


def transposed(net: Numbers) -> Array:
    """The same surface with u and v exchanged, which turns its normal round."""
    return np.swapaxes(arrays.net(net), -3, -2)


def derivative(net: Numbers, in_u: int, in_v: int) -> Array:
    """The net of q differentiated so many times in u and in v."""
    net = arrays.net(net)
    for _ in range(in_u):
        net = transposed(curve.derivative(transposed(net)))
    for _ in range(in_v):
        net = curve.derivative(net)
    return net


def partials(net: Numbers, u: Numbers, v: Numbers) -> tuple[Array, Array]:
    """q_u and q_v."""
    net, u, v = _checked(net, u, v)
    return evaluate(derivative(net, 1, 0), u, v), evaluate(derivative(net, 0, 1), u, v)


def twist(net: Numbers, u: Numbers, v: Numbers) -> Array:
    """The cross derivative q_uv."""
    net, u, v = _checked(net, u, v)
    return evaluate(derivative(net, 1, 1), u, v)


def split_v(net: Numbers, v: Numbers) -> tuple[Array, Array]:
    """The nets of the parts before and after one value of v."""
    net, _, v = _checked(net, 0, v)
    if v.ndim:
        raise ValueError(f"a patch is split at one parameter, not at an array of shape {v.shape}")
    return curve.split(net, v)


def split_u(net: Numbers, u: Numbers) -> tuple[Array, Array]:
    net, u, _ = _checked(net, u, 0)
    before, after = split_v(transposed(net), u)
    return transposed(before), transposed(after)


def quarters(net: Numbers) -> Array:
    """(..., 4, m+1, n+1, d): low u and low v, low u and high v, then the same for high u."""
    net = arrays.net(net)
    half = arrays.checked(1, "half", exact=net.dtype == object) / 2
    return np.stack([part for side in split_u(net, half) for part in split_v(side, half)], axis=-4)


def point_of_each(nets: Array, u: Array, v: Array) -> Array:
    """Each net at its own parameters: the nets' batch axes broadcast against u and v."""
    along_u, along_v = (
        curve.blending(size - 1, t.reshape(-1)).reshape(*t.shape, 1, size)
        for size, t in zip(nets.shape[-3:-1], (u, v))
    )
    *batch, m, n, d = nets.shape
    rows = along_u @ nets.reshape(*batch, m, n * d)
    return (along_v @ rows.reshape(*rows.shape[:-2], n, d))[..., 0, :]


def aligned(net: Numbers, u: Numbers, v: Numbers) -> tuple[Array, Array, Array]:
    """Checked, and with axes added to the nets so that each of them meets every (u, v)."""
    net, u, v = _checked(net, u, v)
    try:
        shape = np.broadcast_shapes(u.shape, v.shape)
    except ValueError:
        raise ValueError(
            f"u and v are taken in pairs, but have shapes {u.shape} and {v.shape}; "
            "for every u with every v, pass u[:, None]"
        ) from None
    return net.reshape(net.shape[:-3] + (1,) * len(shape) + net.shape[-3:]), u, v


def _exact(*values: Numbers) -> bool:
    return any(
        arrays.checked(x, name).dtype == object for x, name in zip(values, ("net", "u", "v"))
    )


def _checked(net: Numbers, u: Numbers, v: Numbers) -> tuple[Array, Array, Array]:
    exact = _exact(net, u, v)
    return (
        arrays.net(net, exact=exact),
        arrays.checked(u, "u", exact),
        arrays.checked(v, "v", exact),
    )
