"""The clinic as a widget."""

from typing import Any

import ipywidgets as widgets

from ..quoting import verbatim
from .catalogue import FORMULAS
from .diagnosis import diagnose


class Box:
    """A line to type a formula in, a choice of what it should equal, and the diagnosis."""

    def __init__(self, text: str = "3(p1 - p0)", name: str = "q'(0)") -> None:
        self.diagnosis = diagnose(text, name)
        options = [(f"{key}  ·  {formula.kind}", key) for key, formula in FORMULAS.items()]
        self.name = widgets.Dropdown(options=options, value=name, description="Equals")
        self.text = widgets.Text(text, description="Formula", continuous_update=False)
        self._answer = widgets.Output()
        for control in (self.name, self.text):
            control.layout.width = "95%"
            control.observe(self._update, "value")
        self.widget = widgets.VBox([self.name, self.text, self._answer]).add_class(
            "lecturelib-clinic"
        )
        self._update()

    def _update(self, _change: Any = None) -> None:
        self.diagnosis = diagnose(self.text.value, self.name.value)
        # Assigned, not captured by `with`, which goes astray on other threads.
        data = {"text/markdown": self.diagnosis._repr_markdown_()}
        self._answer.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        still = f"{verbatim(self.text.value)}\n\n{self.diagnosis._repr_markdown_()}"
        return self.widget._repr_mimebundle_() | {
            "text/markdown": still,
            "text/plain": "The formula box",
        }
