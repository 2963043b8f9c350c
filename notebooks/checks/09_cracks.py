"""Checks for "Cracks"."""

import numpy as np

from lecturelib.exercises import exercise, function
from lecturelib.exercises.examples import DOME, scattered, two_curves
from lecturelib.exercises.tables import Function
from lecturelib.geometry.arrays import Array


@exercise("09.two_triangles")
def two_triangles(answer: Function) -> None:
    def picking(*triangles: list[int]) -> Function:
        """The corners are numbered anticlockwise from p_00."""
        return lambda net: net[[0, 3, 3, 0], [0, 0, 3, 3]][list(triangles)]

    function(
        answer,
        picking([0, 1, 2], [0, 2, 3]),
        [(DOME,), (scattered(4, 4, 3),)],
        {
            "The second triangle is clockwise, so it faces away.": picking([0, 1, 2], [0, 3, 2]),
            "The first triangle is clockwise, so it faces away.": picking([0, 2, 1], [0, 2, 3]),
            "Both are clockwise. $i$ goes with $u$, to the right.": picking([0, 2, 1], [0, 3, 2]),
        },
    )


@exercise("09.straightened")
def straightened(answer: Function) -> None:
    def deciding(combine: Function) -> Function:
        def rule(edge: Array, delta: float) -> Array:
            line = np.linspace(edge[0], edge[3], 4)
            return line if combine(np.linalg.norm(edge - line, axis=1)[1:3] < delta) else edge

        return rule

    edge = np.array([[0, 0, 0], [1, 0, 0.1], [2, 0.3, 0.4], [3, 0, 0]])
    function(
        answer,
        deciding(all),
        [(edge, 0.505), (edge, 0.05), (edge, 0.3), (edge[::-1], 0.45), (scattered(4, 3), 30.0)],
        {
            "This edge bends by more than `delta`, so leave it.": deciding(lambda near: near.size),
            "This edge is within `delta`, so straighten it.": lambda edge, delta: edge,
        },
        two_curves,
    )


@exercise("09.count_open_edges")
def count_open_edges(answer: Function) -> None:
    def uses(triangles: Array, directed: bool = False) -> Array:
        edges = triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)
        return np.unique(edges if directed else np.sort(edges), axis=0, return_counts=True)[1]

    square = np.array([[0, 1, 2], [0, 2, 3]])
    tetrahedron = np.array([[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]])
    t_junction = np.array([[0, 1, 2], [1, 3, 4], [4, 3, 2]])
    function(
        answer,
        lambda triangles: (uses(triangles) == 1).sum(),
        [(square,), (tetrahedron,), (tetrahedron[:3],), (t_junction,)],
        {
            "Neighbours list their common edge in opposite orders. Ignore the order.": (
                lambda triangles: (uses(triangles, directed=True) == 1).sum()
            ),
            "That counts every edge. Count those used once.": lambda triangles: len(
                uses(triangles)
            ),
        },
    )
