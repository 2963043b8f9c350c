"""The points of a figure that can be moved, and the widgets that edit them without a mouse."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import numpy as np

from ..geometry import arrays
from ..geometry.arrays import Array, Numbers
from . import shapes, text
from .controls import digits_for
from .views import View

MAX_HANDLES = 200


class Handles:
    def __init__(self, points: Numbers, names: str | list[str] | None, editable: bool) -> None:
        self.points = np.empty((0, 2)) if points is None else _checked(points)
        if editable and (self.points.shape[1:] != (2,) or isinstance(names, list)):
            raise ValueError(
                "an editable figure needs one row of 2D points, and a letter for names"
            )
        if isinstance(names, list) and len(names) != len(self.flat):
            raise ValueError(f"names has {len(names)} entries, for {len(self.flat)} points")
        self.editable, self.selected = editable, 0
        self._names, self._first = names, self.points.copy()
        self._chooser: Any = None
        self._sliders: list[Any] = []
        self._syncing = False

    @property
    def flat(self) -> Array:
        return self.points.reshape(-1, self.points.shape[-1])

    @property
    def names(self) -> list[str]:
        if isinstance(self._names, str):
            return shapes.numbered(self._names, self.points.shape[:-1])
        return self._names or [""] * len(self.flat)

    def index(self, flat_index: int | None) -> int | tuple[int, ...] | None:
        """A handle's place in the points: i in a row, (i, j) in a net."""
        if flat_index is None or self.points.ndim == 2:
            return flat_index
        return tuple(map(int, np.unravel_index(flat_index, self.points.shape[:-1])))

    def expect(self, dimension: int) -> None:
        if not self.points.size:
            self.points = self._first = np.empty((0, dimension))
        elif self.points.shape[-1] != dimension:
            raise ValueError(f"view is {dimension}D, but points has shape {self.points.shape}")

    def replace(self, points: Numbers) -> None:
        points = _checked(points)
        resizable = (
            self.points.ndim == 2 and not isinstance(self._names, list) and not self._sliders
        )
        if points.shape[resizable:] != self.points.shape[resizable:]:
            raise ValueError(f"points must have shape {self.points.shape}, not {points.shape}")
        self.points = points
        self.select(min(self.selected, len(self.flat) - 1))

    def reset(self) -> None:
        self.points = self._first.copy()
        self.select(0)

    def move(self, index: int, point: Array) -> None:
        self.flat[index] = point
        self.select(index)

    def add(self, point: Array) -> None:
        """Into the sequence wherever it makes the shortest detour, which may be at either end."""
        if len(self.points) < MAX_HANDLES:
            away = np.linalg.norm(self.points - point, axis=1)
            between = away[:-1] + away[1:] - np.linalg.norm(np.diff(self.points, axis=0), axis=1)
            self.selected = int(np.argmin([away[0], *between, away[-1]]))
            self.points = np.insert(self.points, self.selected, point, axis=0)

    def remove(self, index: int) -> None:
        if len(self.points) > 2:
            self.replace(np.delete(self.points, index, axis=0))

    def select(self, index: int) -> None:
        self.selected = index
        if self._sliders:
            self._syncing = True
            self._chooser.value = index
            for slider, value in zip(self._sliders, self.flat[index].tolist()):
                slider.min, slider.max = min(slider.min, value), max(slider.max, value)
                slider.value = value
            self._syncing = False

    def tools(self, view: View, act: Callable[[dict[str, Any]], None]) -> list[Any]:
        """A row of widgets that make gestures: buttons if editable, and sliders in 3D."""
        if self.editable:
            return self._buttons(view, act)
        return self._coordinates(act) if view.dimension == 3 and len(self.flat) else []

    def _buttons(self, view: View, act: Callable[[dict[str, Any]], None]) -> list[Any]:
        add = widgets.Button(description="Add a point", icon="plus", layout={"width": "auto"})
        remove = widgets.Button(
            description="Remove a point", icon="minus", layout={"width": "auto"}
        )
        add.on_click(
            lambda _: act({"type": "add", "to": view.to_pixels(self.points[-2:].mean(axis=0))})
        )
        remove.on_click(lambda _: act({"type": "remove", "index": self.selected}))
        return [
            add,
            remove,
            widgets.Label("or double-click the paper, or a point"),
        ]

    def _coordinates(self, act: Callable[[dict[str, Any]], None]) -> list[Any]:
        names = self.names if self._names else shapes.numbered("p", self.points.shape[:-1])
        options = [(text.typeset(name), k) for k, name in enumerate(names)]
        self._chooser = widgets.Dropdown(options=options, layout={"width": "auto"})
        reach = np.ptp(self.flat, axis=0).max() or 1.0
        step = 10 ** np.floor(np.log10(reach / 200))
        for name, column in zip("xyz", self.flat.T):
            low, high = (
                np.round(np.array([column.min() - reach, column.max() + reach]) / step) * step
            )
            slider = widgets.FloatSlider(min=low, max=high, step=step, description=name)
            slider.readout_format, slider.style.description_width = digits_for(step), "initial"
            slider.layout.width = "205px"
            self._sliders.append(slider)
        self.select(0)

        def changed(change: Any) -> None:
            if self._syncing:
                return
            if change.owner is self._chooser:
                act({"type": "select", "index": change.new})
            else:
                axis = self._sliders.index(change.owner)
                act({"type": "place", "index": self.selected, "axis": axis, "value": change.new})

        for widget in [self._chooser, *self._sliders]:
            widget.observe(changed, "value")
        return [self._chooser, *self._sliders]


def _checked(points: Numbers) -> Array:
    array = arrays.floats(points, "points")
    if not array.size:
        raise ValueError("points is empty: give at least one, or leave the argument out")
    if array.ndim < 2 or array.shape[-1] not in (2, 3):
        raise ValueError(
            f"points must have shape (..., 2) or (..., 3), but has shape {array.shape}"
        )
    if array[..., 0].size > MAX_HANDLES:
        raise ValueError(
            f"a figure can have {MAX_HANDLES} points to drag, not {array[..., 0].size}"
        )
    return np.array(array, order="C")
