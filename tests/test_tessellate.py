import numpy as np
import pytest
import trimesh
from numpy.testing import assert_allclose
from scipy.spatial import KDTree
from test_patch import FLAT, scipy_patch

from lecturelib import models
from lecturelib.geometry import cracks, curve, frames, patch, tessellate

TEAPOT = models.teapot()
PILLOW = FLAT + np.pad(np.ones((2, 2)), 1)[..., None] * [0, 0, 0.4]


def cube():
    faces = [(FLAT + [0, 0, z])[..., np.roll([0, 1, 2], k)] for k in range(3) for z in (0, 1)]
    return np.array(faces)


def lunes():
    """Two patches, each with two poles."""
    profile = np.array([[0, -1], [1, -1], [1, 1], [0, 1]], float)
    half = np.array(
        [[[r * x, r * y, z] for x, y in [(1, 0), (1, 1), (-1, 1), (-1, 0)]] for r, z in profile]
    )
    return np.array([half, half * [1, -1, 1]])


CLOSED = {
    "torus": models.torus(),
    "cube": cube(),
    "pillow": np.array([PILLOW, PILLOW * [1, 1, -1]]),
    "lunes": lunes(),
}


def turned(nets, rng):
    nets = [np.rot90(net, rng.integers(4)) for net in rng.permutation(nets)]
    return np.array([net[::-1] if rng.random() < 0.5 else net for net in nets])


def as_trimesh(mesh):
    return trimesh.Trimesh(mesh.vertices, mesh.triangles, process=False)


def distance_to(mesh, points):
    corners = mesh.vertices[mesh.triangles]
    near = KDTree(corners.mean(axis=1)).query(points, min(60, len(corners)))[1]
    repeated = np.repeat(points, near.shape[1], axis=0)
    closest = trimesh.triangles.closest_point(corners[near.ravel()], repeated)
    return np.linalg.norm(closest - repeated, axis=1).reshape(near.shape).min(axis=1)


@pytest.mark.parametrize("name", CLOSED)
@pytest.mark.parametrize("tolerance", [100, 0.1, 0.004])
@pytest.mark.parametrize("scale", [1e-5, 1e5])
def test_closed_models_are_watertight_however_turned(rng, name, tolerance, scale):
    for _ in range(3):
        nets = turned(CLOSED[name], rng) * [1, 1.7, 0.6]
        nets = (nets + 1e-14 * rng.normal(size=nets.shape)) * scale
        mesh = tessellate.adaptive(nets, tolerance * scale)
        judged = as_trimesh(mesh)
        assert judged.is_watertight and judged.is_winding_consistent and judged.volume > 0
        assert judged.euler_number == (0 if name == "torus" else 2)
        assert not len(mesh.open_edges())


@pytest.mark.parametrize("shape", [(4, 4), (2, 2), (3, 6)])
@pytest.mark.parametrize("tolerance", [0.1, 0.005])
def test_the_tolerance_holds(rng, shape, tolerance):
    net = (
        patch.grid(FLAT, *(np.linspace(0, 1, n) for n in shape)) * 3
        + rng.normal(size=(*shape, 3)) / 2
    )
    points = scipy_patch(net)(*rng.random((2, 1500)))
    assert distance_to(tessellate.adaptive(net, tolerance), points).max() <= tolerance
    assert distance_to(cracks.quartered(net, tolerance).mesh, points).max() <= tolerance


def test_the_teapot(rng):
    mesh = tessellate.adaptive(TEAPOT, 0.003)
    assert len(mesh.triangles) <= 33_000
    points = np.concatenate([scipy_patch(net)(*rng.random((2, 60))) for net in TEAPOT])
    assert distance_to(mesh, points).max() <= 0.003
    judged = as_trimesh(mesh)
    assert judged.is_winding_consistent
    assert_allclose(np.linalg.norm(mesh.normals, axis=-1), 1)
    assert ((judged.face_normals[:, None] * mesh.normals).sum(axis=-1) > 0).all()
    # The rim, the lid, and both ends of the handle and of the spout.
    assert (
        len(
            trimesh.graph.connected_components(
                judged.edges[trimesh.grouping.group_rows(judged.edges_sorted, 1)]
            )
        )
        == 6
    )


def test_creases_keep_their_normals_in_a_saved_file(tmp_path):
    mesh = tessellate.adaptive(cube(), 0.01)
    assert len(mesh.vertices) == 8
    assert_allclose(mesh.normals, np.stack([as_trimesh(mesh).face_normals] * 3, axis=1), atol=1e-12)
    mesh.save(tmp_path / "cube.obj")
    assert (tmp_path / "cube.obj").read_text().count("vn ") == 6
    assert trimesh.load(tmp_path / "cube.obj").volume == pytest.approx(1)
    tessellate.adaptive(models.torus(), 0.05).save(tmp_path / "torus.obj")
    assert trimesh.load(tmp_path / "torus.obj").is_watertight


def test_patches_with_no_area():
    for net in (np.ones((4, 4, 3)), FLAT * [1, 0, 0]):
        mesh = tessellate.adaptive(net, 0.1)
        assert np.isfinite(mesh.normals).all() and as_trimesh(mesh).area < 1e-15


def test_the_crack_and_its_two_fixes():
    right = FLAT + [1, 0, 0]
    left = FLAT.copy()
    left[3, 1:3, 2] = right[0, 1:3, 2] = left[2, 1:3, 2] = right[1, 1:3, 2] = 0.04
    right[2:, 1, 2] = 0.6
    cracked, straight, split = (cracks.quartered([left, right], 0.05, fix) for fix in cracks.FIXES)
    assert cracked.gap == pytest.approx(curve.evaluate(left[3], 0.5)[2])
    assert straight.gap < 1e-12 and straight.normal_jump > 3
    assert split.gap < 1e-12 and split.normal_jump < 1e-9
    assert len(cracked.gaps) and not len(split.gaps)


def test_splitting_closes_a_whole_model(rng):
    nets = turned(models.torus(), rng)
    assert cracks.quartered(nets, 0.06).gap > 0.005
    assert cracks.quartered(nets, 0.06, "straighten").gap < 1e-12
    assert as_trimesh(cracks.quartered(nets, 0.06, "split").mesh).is_watertight


@pytest.mark.parametrize(
    ("nets", "tolerance", "message"),
    [
        (TEAPOT, 1e-7, "2,000,000 triangles"),
        (TEAPOT, 0, "positive"),
        (TEAPOT, 1e-18, "resolve"),
        (TEAPOT[..., :2], 0.1, "3D"),
        (TEAPOT[:0], 0.1, "empty"),
        (TEAPOT + np.inf, 0.1, "infinite"),
    ],
)
def test_refused(nets, tolerance, message):
    with pytest.raises(ValueError, match=message):
        tessellate.adaptive(nets, tolerance)


def test_an_open_surface_faces_as_its_patches_do():
    for net in (PILLOW, patch.transposed(PILLOW)):
        assert (
            tessellate.adaptive(net, 0.1).normals.mean(axis=(0, 1)) @ frames.normal(net, 0.5, 0.5)
            > 0
        )


def test_flipped():
    mesh = tessellate.adaptive(cube(), 1).flipped()
    assert as_trimesh(mesh).volume == pytest.approx(-1)
    assert_allclose(mesh.normals[:, 0], as_trimesh(mesh).face_normals, atol=1e-12)
