"""Finding and reading the course's notebooks."""

import json
from pathlib import Path

import nbformat
from nbformat import NotebookNode

PACKAGE = Path(__file__).resolve().parent.parent
MAX_BYTES = 200_000_000


def built_in() -> Path:
    """A wheel carries the notebooks inside the package; a checkout keeps them beside it."""
    inside = PACKAGE / "notebooks"
    return inside if inside.is_dir() else PACKAGE.parent / "notebooks"


def find(folder: Path) -> list[Path]:
    paths = sorted(path for path in folder.glob("*.ipynb") if not path.name.startswith("."))
    if not paths:
        raise ValueError(f"{folder} holds no notebooks")
    return paths


def read(path: Path) -> NotebookNode:
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path.name} is larger than {MAX_BYTES // 10**6} MB")
    try:
        notebook = nbformat.v4.to_notebook(json.loads(path.read_bytes()))
        if not all(isinstance(cell.source + cell.cell_type, str) for cell in notebook.cells):
            raise TypeError("a cell has no text")
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError) as error:
        raise ValueError(f"{path.name} is not a readable notebook ({error})") from None
    return notebook
