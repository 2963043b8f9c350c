"""Triangle meshes."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .arrays import Array


@dataclass(frozen=True, eq=False)
class Mesh:
    """Normals belong to triangles' corners, not to vertices, so that a crease keeps both of its."""

    vertices: Array  # (n, 3)
    triangles: Array  # (k, 3) indices, anticlockwise when the normals point at you
    normals: Array  # (k, 3, 3)
    patch: Array | None = None  # (k,) the index of each triangle's patch, where that is known

    def __post_init__(self) -> None:
        for name in ("vertices", "triangles", "normals"):
            object.__setattr__(self, name, np.asarray(getattr(self, name)))

    def open_edges(self) -> Array:
        """The edges that belong to one triangle only, (e, 2, 3). A closed surface has none."""
        edges = np.sort(self.triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2), axis=1)
        _, first, uses = np.unique(
            edges @ [len(self.vertices), 1], return_index=True, return_counts=True
        )
        return self.vertices[edges[first[uses == 1]]]

    def flipped(self) -> "Mesh":
        """The same surface, facing the other way."""
        return Mesh(self.vertices, self.triangles[:, ::-1], -self.normals[:, ::-1], self.patch)

    def save(self, path: str | Path) -> None:
        """Write a Wavefront OBJ file."""
        if Path(path).suffix.lower() != ".obj":
            raise ValueError(f"path must end in .obj, not {str(path)!r}")
        normals, which = distinct_rows(self.normals.reshape(-1, 3).round(6) + 0.0)
        corners = np.stack([self.triangles, which.reshape(-1, 3)], axis=-1).reshape(-1, 6) + 1
        with Path(path).open("w", encoding="ascii") as file:
            np.savetxt(file, self.vertices, "v %.17g %.17g %.17g")
            np.savetxt(file, normals, "vn %g %g %g")
            np.savetxt(file, corners, "f %d//%d %d//%d %d//%d")


def distinct_rows(rows: Array) -> tuple[Array, Array]:
    """The different rows, and which of them each row is. Several times faster than np.unique."""
    order = np.lexsort(rows.T[::-1])
    fresh = np.ones(len(rows), bool)
    fresh[1:] = (rows[order[1:]] != rows[order[:-1]]).any(axis=1)
    which = np.empty(len(rows), int)
    which[order] = np.cumsum(fresh) - 1
    return rows[order[fresh]], which
