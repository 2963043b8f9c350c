"""A live figure: a scene function, the points and controls that feed it, and its latest frame."""

import base64
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import ipywidgets as widgets
import numpy as np

from ..geometry.arrays import Array, Numbers
from ..geometry.camera import Camera
from . import controls as control_widgets
from . import shapes, still, views
from .board import Board
from .frame import WIDTH, compose, picture_box
from .handles import Handles
from .scene import Scene
from .stage import Stage
from .views import Plane, Space, View, dragged

DEGREES_PER_PIXEL = 0.4
ZOOM_RANGE = (0.2, 40)


class Figure:
    """Shows `scene(points, **values)`, and runs it again whenever anything is moved.

    The scene returns or yields marks. Without `points` it is called with the values alone. If it
    has a parameter `view`, it is given the current window or Camera; if `canvas`, a gl.Canvas
    whose picture the figure shows. Any other keyword here is a control: a Slider, True or False,
    a list of choices, or an ipywidget.

    view      ((left, right), (bottom, top)) or a Camera; by default, fitted to the first frame
    names     a letter to number the handles with, a name for each, or None
    editable  whether points can be added and removed
    keep      keep(points, index, **values) gives the points after handle `index` has moved,
              or after a control has changed (index None): the way to enforce a constraint
    """

    def __init__(
        self,
        scene: Callable[..., Any],
        points: Numbers = None,
        *,
        view: Numbers | Camera = None,
        names: str | list[str] | None = "p",
        height: int = 380,
        editable: bool = False,
        keep: Callable[..., Numbers] | None = None,
        **controls: Any,
    ) -> None:
        self._scene, self._keep = Scene(scene), keep
        self._handles = Handles(points, names, editable)
        self._lock = threading.RLock()  # gestures may arrive on other threads than cells run on
        self._paused = False
        if self._scene.extras and view is None:
            raise ValueError("a scene that takes `view` or `canvas` needs Figure(..., view=...)")

        built = {name: control_widgets.build(name, control) for name, control in controls.items()}
        self.controls = {name: widget for name, (widget, _) in built.items()}
        self._first_values = self.values
        self._constrain(None)
        self._view = self._first_view = self._choose_view(view, height)
        self._assemble([shown for _, shown in built.values()])
        self._paint()

    @property
    def points(self) -> Array:
        """A copy of the points as they now stand. Assign to move them."""
        return self._handles.points.copy()

    @points.setter
    def points(self, points: Numbers) -> None:
        with self._lock:
            self._handles.replace(points)
            pixels, box = self._view.to_pixels(self._handles.flat), self._view.box
            if ((pixels < box[0]) | (pixels > box[1])).any():
                self._view = views.fitted(box, self._handles.flat)
            self._redraw()

    @property
    def values(self) -> dict[str, Any]:
        """The value of each control."""
        return {name: widget.value for name, widget in self.controls.items()}

    @property
    def view(self) -> Array | Camera:
        """The window ((left, right), (bottom, top)) of a 2D figure; the Camera of a 3D one."""
        return self._view.value

    @property
    def error(self) -> Exception | None:
        """What the scene last raised, until it recovers."""
        return self._outcome.error

    def reset(self) -> None:
        with self._lock:
            self._paused = True
            for name, value in self._first_values.items():
                self.controls[name].value = value
            self._paused = False
            self._handles.reset()
            self._view = self._first_view
            self._constrain(None)
            self._redraw()

    def png(self) -> bytes:
        """The figure as it now stands, painted by Matplotlib."""
        return still.png(self.frame, self._outcome.notice)[0]

    def act(self, gesture: dict[str, Any]) -> None:
        """Carry out a gesture from the browser; board.js makes them. Positions are in pixels."""
        with self._lock:
            handles, view = self._handles, self._view
            match gesture:
                case {"index": index} if not 0 <= index < len(handles.flat):
                    return  # the point was removed while this was on its way
                case {"type": "move", "index": index, "to": pixel}:
                    self._move(index, dragged(view, handles.flat[index], np.array(pixel)))
                case {"type": "nudge", "index": index, "by": step}:
                    point = handles.flat[index]
                    self._move(index, dragged(view, point, view.to_pixels(point) + step))
                case {"type": "place", "index": index, "axis": axis, "value": value}:
                    self._move(index, np.where(np.arange(3) == axis, value, handles.flat[index]))
                case {"type": "select", "index": index}:
                    handles.select(index)
                    self._paint()
                case {"type": "add", "to": pixel} if handles.editable:
                    handles.add(dragged(view, handles.flat[-1], np.array(pixel)))
                    self._redraw()
                case {"type": "remove", "index": index} if handles.editable:
                    handles.remove(index)
                    self._redraw()
                case {"type": "orbit", "by": (right, down, closer)} if isinstance(view, Space):
                    self._orbit(view, right, down, closer)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, with a still beside it for viewers that have no kernel."""
        image, height = still.png(self.frame, self._outcome.notice)
        bundle = self.widget._repr_mimebundle_()
        bundle["image/png"] = base64.b64encode(image).decode()
        bundle["text/plain"] = f"A live figure. {self._outcome.notice}".strip()
        return bundle, {"image/png": {"width": WIDTH, "height": height}}

    def _choose_view(self, given: Numbers | Camera, height: int) -> View:
        """Runs the scene for the first time, since the layout depends on what it draws."""
        handles, whole = self._handles, picture_box([], True, height)
        self._run(None if given is None else views.showing(whole, given))
        marks = self._outcome.marks
        box = picture_box(marks, bool(handles.points.size), height)
        if not box[1, 0]:
            return Plane(box, np.array([[0, 1], [0, 1]]))
        if given is not None:
            view = views.showing(box, given)
            handles.expect(view.dimension)
            if self._scene.extras and box[1, 0] < WIDTH:
                self._run(view)
            return view
        dimension = handles.flat.shape[1] if handles.points.size else shapes.dimension(marks)
        handles.expect(dimension)
        content = handles.flat
        with suppress(ValueError):  # painting will report it
            content = np.concatenate([content, shapes.extent(marks, dimension)])
        return views.fitted(box, content if len(content) else np.zeros((1, dimension)))

    def _assemble(self, shown: list[Any]) -> None:
        self._board = Board()
        self._board.on_msg(self._on_gesture)
        for widget in self.controls.values():
            widget.observe(self._on_control, "value")
        view, on_canvas = self._view, "canvas" in self._scene.extras
        self._stage = Stage(view) if isinstance(view, Space) and not on_canvas else None
        reset = widgets.Button(description="Reset", icon="undo", layout={"width": "auto"})
        reset.on_click(lambda _: self.reset())
        layers = [self._stage.widget, self._board] if self._stage else [self._board]
        rows = [widgets.Box(layers).add_class("lecturelib-layers")]
        tools = self._handles.tools(self._view, self.act)
        if shown or view.dimension == 3 or len(self._handles.flat):
            for row in [shown, [*tools, reset]] if tools else [[*shown, reset]]:
                rows.append(widgets.HBox(row).add_class("lecturelib-controls"))
        self.widget = widgets.VBox(rows).add_class("lecturelib-figure")

    def _on_gesture(self, _widget: Any, gesture: dict[str, Any], _buffers: Any) -> None:
        try:
            self.act(gesture)
        finally:
            self._board.send({"sender": gesture["sender"]})  # lets the browser send the next

    def _on_control(self, _change: Any) -> None:
        with self._lock:
            if not self._paused:
                self._redraw(self._constrain(None))

    def _move(self, index: int, point: Array) -> None:
        self._handles.move(index, point)
        self._redraw(self._constrain(index))

    def _orbit(self, view: Space, right: float, down: float, closer: float) -> None:
        assert isinstance(self._first_view, Space)
        first, camera = self._first_view.camera, view.camera
        zoomed = first.depth(first.target) / camera.depth(camera.target)
        zoom = np.clip(zoomed * np.exp(np.clip(closer / 600, -1, 1)), *ZOOM_RANGE) / zoomed
        turned = camera.orbited(-right * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL, zoom)
        self._view = Space(view.box, turned)
        if self._scene.extras:
            self._run(self._view)
        self._paint()

    def _constrain(self, index: int | None) -> Exception | None:
        if self._keep is not None:
            try:
                moved = self._handles.index(index)
                self._handles.replace(self._keep(self.points, moved, **self.values))
            except Exception as error:
                return error
        return None

    def _redraw(self, error: Exception | None = None) -> None:
        self._run(self._view)
        if error is not None:
            self._outcome.fail(error)
        self._paint()

    def _run(self, view: View | None) -> None:
        self._outcome = self._scene.run(self._handles.points, self.values, view)

    def _paint(self) -> None:
        handles, outcome = self._handles, self._outcome
        try:
            self.frame = compose(outcome.marks, self._view, handles.flat, handles.names)
        except Exception as error:
            outcome.fail(error)
            self.frame = compose([], self._view, handles.flat, handles.names)
        if self._stage and isinstance(self._view, Space):
            self._stage.show(self.frame, self._view)
        selected = handles.selected if self._view.dimension == 3 else -1
        self._board.show(self.frame, outcome.notice, outcome.error is not None, selected)
