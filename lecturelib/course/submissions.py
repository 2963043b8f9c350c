"""Working out whose each submitted file is."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from . import lessons

# How learning platforms rename what they hand over.
RENAMED = [
    re.compile(pattern)
    for pattern in (
        r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_file.*",  # Moodle
        r".+?_(?P<name>[^_]+)_attempt_(?P<id>)\d{4}-.*",  # Blackboard
        r"(?P<name>.+?)_(?:(?:LATE|late)_)?(?P<id>\d{3,})_\d{3,}_.+",  # Canvas
    )
]


@dataclass(frozen=True)
class Submission:
    student: str
    notebook: Path | None  # None if they handed in none
    folder: Path | None  # their own, if they have one


def find(root: Path, lesson_names: list[str]) -> list[Submission]:
    if not root.is_dir():
        raise ValueError(f"{root} is not a folder. If it is an archive, unpack it first")
    found: list[tuple[str, str, Path | None, Path | None]] = []
    for entry in sorted(root.iterdir()):
        if entry.name.startswith((".", "__")) or entry.is_symlink():
            continue
        if entry.is_dir():
            notebooks: list[Path | None] = [
                path for path in lessons.plain_files(entry) if _is_notebook(path)
            ]
            found += [
                (*_renamed(entry.name, entry.name), path, entry) for path in notebooks or [None]
            ]
        elif _is_notebook(entry) or any(pattern.fullmatch(entry.name) for pattern in RENAMED):
            owner = _renamed(entry.name, _without_lesson(entry.stem, lesson_names))
            found.append((*owner, entry if _is_notebook(entry) else None, None))
    if not any(path for *_, path, _ in found):
        raise ValueError(f"{root} holds no notebooks")

    ids, handed_in = defaultdict(set), {(name, number) for name, number, path, _ in found if path}
    for name, number, *_ in found:
        ids[name].add(number)
    submissions = [
        Submission(f"{name} ({number})" if len(ids[name]) > 1 and number else name, path, folder)
        for name, number, path, folder in found
        if path or (name, number) not in handed_in
    ]
    return list(dict.fromkeys(submissions))


def _is_notebook(path: Path) -> bool:
    return ".ipynb" in path.name.lower()  # browsers may add .json or .txt


def _renamed(name: str, otherwise: str) -> tuple[str, str]:
    match = next(filter(None, (pattern.fullmatch(name) for pattern in RENAMED)), None)
    student, number = (match["name"], match["id"]) if match else (otherwise, "")
    return unicodedata.normalize("NFC", student), number  # macOS stores accents apart


def _without_lesson(stem: str, lesson_names: list[str]) -> str:
    for name in sorted(lesson_names, key=len, reverse=True):
        if name in stem:
            return re.sub(rf"{re.escape(name)}( ?\(\d+\))?", "", stem).strip(" _-") or stem
    return stem
