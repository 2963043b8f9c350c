import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from test_patch import FLAT

from lecturelib import models
from lecturelib.geometry import culling, patch, tessellate
from lecturelib.geometry.camera import Camera
from lecturelib.geometry.raycast import hit_patches

TEAPOT = models.teapot()
U = np.linspace(0, 1, 25)


def test_culling_never_drops_what_is_seen_and_depth_drops_more(rng):
    points, counts = patch.grid(TEAPOT, U, U), np.zeros(3)
    for _ in range(40):
        camera = Camera(
            *rng.normal(size=(2, 3)) * [[4], [1]], fov=rng.uniform(5, 60), aspect=1.5, far=7
        )
        depth = camera.depth(points)
        seen = (np.abs(camera.project(points)) <= 1).all(axis=-1) & (depth >= 0.1) & (depth <= 7)
        kept = [culling.visible(TEAPOT, camera, depth) for depth in (0, 2, 4)]
        assert kept[2][seen.any(axis=(1, 2))].all() and (np.diff(np.int8(kept), axis=0) <= 0).all()
        counts += np.sum(kept, axis=1)
    assert counts[0] > counts[1] > counts[2]


def test_a_patch_that_fills_the_view_with_all_its_points_outside_is_kept():
    camera = Camera([50, 50, 1], [50, 50, 0], up=[0, 1, 0])
    assert culling.visible(100 * FLAT, camera, 5)


def nearest_triangle_hit(corners, origin, direction):
    a, b, c = np.moveaxis(corners, 1, 0)
    matrices = np.stack(np.broadcast_arrays(b - a, c - a, -direction), axis=-1)
    u, v, s = np.linalg.solve(matrices, (origin - a)[..., None])[..., 0].T
    return s[(u >= 0) & (v >= 0) & (u + v <= 1) & (s >= 0)].min(initial=np.inf)


def test_rays_agree_with_a_fine_mesh():
    camera = Camera([3, -9, 5], [0, 0, 1.5], fov=30)
    directions = camera.rays(12, 12).reshape(-1, 3)
    hits, mesh = hit_patches(TEAPOT, camera.eye, directions), tessellate.adaptive(TEAPOT, 0.004)
    expected = [
        nearest_triangle_hit(mesh.vertices[mesh.triangles], camera.eye, d) for d in directions
    ]
    assert 40 < hits.found.sum() < 120
    assert_allclose(hits.s, expected, atol=0.03)
    for k in np.flatnonzero(hits.found):
        on_patch = patch.evaluate(TEAPOT[hits.patch[k]], hits.u[k], hits.v[k])
        assert_allclose(on_patch, camera.eye + hits.s[k] * directions[k], atol=7e-5)


def test_no_ray_slips_through_a_seam_or_a_pole():
    seams = patch.grid(models.torus(), [0, 0.5, 1], U).reshape(-1, 3)
    assert (hit_patches(models.torus(), [2, 0, 0], seams - [2, 0, 0]).s <= 1 + 1e-4).all()
    assert hit_patches(TEAPOT, [0, 0, 5], [0, 0, -2]).s == pytest.approx(1.85 / 2, abs=1e-4)
    assert not hit_patches(TEAPOT, [0, 0, 5], [0, 0, 1]).found


def test_rays_that_lie_in_a_patch_take_bounded_memory():
    origins = np.column_stack([-np.ones(25), U, np.zeros(25)])
    tracemalloc.start()
    hits = hit_patches(FLAT, origins, [1, 0, 0], tolerance=1e-7)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_allclose(hits.s, 1, atol=1e-6)
    assert peak < 100e6


def test_a_zero_direction_is_refused():
    with pytest.raises(ValueError, match="zero"):
        hit_patches(TEAPOT, [0, 0, 0], [[1, 0, 0], [0, 0, 0]])
