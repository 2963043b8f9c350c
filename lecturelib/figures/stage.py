"""The 3D picture, drawn by pythreejs. No other file knows of that library.

A fixed set of widgets is made once, and only their arrays change. The board lies over the stage
and takes all the input, so dragging and orbiting need nothing from pythreejs.
"""

import warnings
from typing import Any

import numpy as np
import pythreejs as three

from ..geometry.arrays import Array
from . import solids, theme
from .frame import WIDTH, Frame
from .solids import Solid
from .views import Space

NOTHING = np.zeros((3, 3), np.float32)  # WebGL takes badly to empty buffers


class Stage:
    def __init__(self, view: Space) -> None:
        width, height = view.box[1]
        with warnings.catch_warnings():
            # pythreejs passes traitlets some arguments that it has deprecated.
            warnings.simplefilter("ignore", DeprecationWarning)
            both_sides = {"vertexColors": "VertexColors", "side": "DoubleSide"}
            behind_wires = {
                "polygonOffset": True,
                "polygonOffsetFactor": 1,
                "polygonOffsetUnits": 1,
            }
            self._surfaces = _drawable(
                three.Mesh,
                three.MeshPhongMaterial(
                    specular="#161616", shininess=40, **both_sides, **behind_wires
                ),
                {name: _attribute(NOTHING) for name in ("position", "normal", "color")},
            )
            self._wires = _drawable(
                three.LineSegments,
                three.LineBasicMaterial(color=theme.light("ink"), transparent=True, opacity=0.55),
                {"position": self._surfaces.geometry.attributes["position"]},
            )
            self._ribbons = _drawable(
                three.Mesh,
                three.MeshBasicMaterial(**both_sides),
                {name: _attribute(NOTHING) for name in ("position", "color")},
            )
            aim = three.Object3D()
            lamp = three.DirectionalLight(
                position=tuple(solids.LIGHT.tolist()),
                intensity=solids.DIFFUSE,
                target=aim,
                shadow=three.DirectionalLightShadow(camera=three.OrthographicCamera()),
            )
            self._camera = three.PerspectiveCamera(aspect=width / height, children=[lamp, aim])
            daylight = three.AmbientLight(intensity=solids.AMBIENT)
            scene = three.Scene(
                children=[self._surfaces, self._wires, self._ribbons, self._camera, daylight],
                background=theme.light("paper"),
            )
            self.widget = three.Renderer(
                scene, self._camera, width=int(width), height=int(height), antialias=True
            )
        self.widget.layout.width = f"{100 * width / WIDTH}%"
        self._origin = view.camera.target  # float32 has too few digits for far-off scenes

    def show(self, frame: Frame, view: Space) -> None:
        camera = view.camera
        with self._camera.hold_sync():
            self._camera.position = tuple((camera.eye - self._origin).tolist())
            self._camera.quaternion = _quaternion(camera.axes.T)
            self._camera.fov, self._camera.near, self._camera.far = (
                camera.fov,
                camera.near,
                camera.far,
            )
        self._fill(self._surfaces, frame.surfaces)
        self._fill(self._ribbons, frame.ribbons)
        _index(self._wires, frame.surfaces.triangles[frame.surfaces.wired][:, [0, 1, 1, 2, 2, 0]])

    def _fill(self, mesh: Any, solid: Solid) -> None:
        if len(solid.triangles):
            position = solid.vertices - self._origin
            values = {"position": position, "normal": solid.normals, "color": solid.colours}
            for name, attribute in mesh.geometry.attributes.items():
                _assign(attribute, values[name].astype(np.float32))
        _index(mesh, solid.triangles)


def _attribute(array: Array) -> Any:
    # Not "dynamic", since three.js would then refuse to let the buffer grow.
    return three.BufferAttribute(array, normalized=False, dynamic=False)


def _drawable(kind: Any, material: Any, attributes: dict[str, Any]) -> Any:
    geometry = three.BufferGeometry(attributes=attributes, index=_attribute(np.zeros(6, np.uint32)))
    # three.js computes bounds only once, so it would cull what has since moved into view.
    return kind(geometry, material, frustumCulled=False, visible=False)


def _index(drawable: Any, indices: Array) -> None:
    if indices.size:
        _assign(drawable.geometry.index, indices.ravel().astype(np.uint32))
    drawable.visible = bool(indices.size)


def _assign(attribute: Any, array: Array) -> None:
    if not np.array_equal(attribute.array, array):
        attribute.array = array


def _quaternion(rotation: Array) -> tuple[float, ...]:
    """(x, y, z, w): the eigenvector method, which has no special cases."""
    matrix = np.empty((4, 4))
    matrix[:3, :3] = rotation + rotation.T - np.trace(rotation) * np.eye(3)
    matrix[3, :3] = matrix[:3, 3] = (rotation - rotation.T)[[2, 0, 1], [1, 2, 0]]
    matrix[3, 3] = np.trace(rotation)
    return tuple(np.linalg.eigh(matrix).eigenvectors[:, -1].tolist())
