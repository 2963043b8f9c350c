"""The sliders, toggles and choices under a figure."""

from dataclasses import KW_ONLY, dataclass
from math import log10
from typing import Any

import ipywidgets as widgets

from .text import typeset


@dataclass(frozen=True)
class Slider:
    """A hundred steps by default; `step=1` gives whole numbers. `play` adds a play button.

    With `log`, equal steps multiply the value, and `step` is in powers of ten.
    """

    low: float
    high: float
    value: float
    _: KW_ONLY
    step: float | None = None
    label: str = ""
    play: bool = False
    log: bool = False

    def __post_init__(self) -> None:
        rising = self.low <= self.value <= self.high and self.low < self.high
        if not rising or (self.log and self.low <= 0):
            raise ValueError(f"a slider needs low <= value <= high, positive with log: {self}")


def build(name: str, control: Any) -> tuple[Any, Any]:
    """The widget that holds the value, and the widget to show."""
    label = typeset(name.replace("_", " ") if name[-1].isalpha() else name)
    if isinstance(control, Slider):
        widget = _slider(control, typeset(control.label) or label)
        return widget, widgets.HBox([_player(widget, control), widget]) if control.play else widget
    if isinstance(control, bool):
        widget = widgets.Checkbox(control, description=label, indent=False)
        widget.layout.width = "auto"
    elif isinstance(control, list):
        widget = widgets.ToggleButtons(options=control, style={"button_width": "auto"})
    elif isinstance(control, widgets.ValueWidget):
        widget = control
    else:
        raise ValueError(
            f"{name} must be Slider(...), True or False, a list of choices or an ipywidgets "
            f"control, not {control!r}"
        )
    return widget, widget


def digits_for(step: float) -> str:
    """A slider's number format, with just the decimals that its step needs."""
    return f".{len(f'{step:.8f}'.rstrip('0').partition('.')[2])}f"


def _slider(control: Slider, label: str) -> Any:
    low, high = control.low, control.high
    step = control.step or (0.05 if control.log else (high - low) / 100)
    if control.log:
        kind, digits, start = widgets.FloatLogSlider, ".2g", log10(control.value)
        # Whole steps from the starting value, or the browser would round that to the nearest one.
        low, high = (start + step * round((log10(end) - start) / step) for end in (low, high))
    elif all(isinstance(x, int) for x in (low, high, step)):
        kind, digits = widgets.IntSlider, "d"
    else:
        kind, digits = widgets.FloatSlider, digits_for(step)
    widget = kind(control.value, min=low, max=high, step=step, readout_format=digits)
    widget.description, widget.style.description_width = label, "initial"
    widget.layout.width = f"{190 + 8 * len(label)}px"
    return widget


def _player(widget: Any, control: Slider) -> Any:
    """A Play widget counts whole steps, so it and the slider follow each other."""
    steps = round((widget.max - widget.min) / widget.step)
    player = widgets.Play(max=steps, interval=min(max(4000 // steps, 40), 700))

    def to_step(value: float) -> int:
        return round(((log10(value) if control.log else value) - widget.min) / widget.step)

    def follow_player(change: Any) -> None:
        if change.new != to_step(widget.value):
            position = round(widget.min + change.new * widget.step, 12)
            widget.value = 10**position if control.log else position

    widgets.dlink((widget, "value"), (player, "value"), to_step)
    player.observe(follow_player, "value")
    return player
