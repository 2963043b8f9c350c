"""The code behind the course. docs/architecture.md is the map."""

from pathlib import Path

# A wheel carries the course inside the package; a checkout keeps it beside it.
PACKAGE = Path(__file__).resolve().parent
COURSE = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
