"""Working out whose each submitted file is. docs/marking.md lists the platforms' names."""

import os.path
import re
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp

import yaml

from . import lessons

MAX_UNPACKED, MAX_ENTRIES = 4 * 10**9, 100_000  # for a class; a student's own zip gets a tenth
RENAMED = {
    "Moodle": r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?",
    "Blackboard": r"(?P<id>.+?_.+?)_attempt_\d{4}(?:-\d\d){5}(?:_(?P<file>.+)|\.txt)?",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?:\w+ \d+|\d+ \w+),? \d{4} [\d:_]+(?: ?[AP]M)?(?: - (?P<file>.+))?",
    "Canvas, anonymous": r"(?:LATE_)?anon_(?P<id>[^\W_]+)_(?:\d+_(?P<file>.+)|(?:text|link)\.html)",
    "Canvas": r"(?P<name>[^\W_A-Z]+?|[^\W_A-Z]\w*?(?=_(?:LATE_)?\d{3}))_(?:LATE_|late_)?(?P<id>\d+)_(?:\d+_(?P<file>.+)|(?:text|link)\.html)",
}
GRADESCOPE = "submission_metadata.yml"
DOCUMENTS = (".zip", ".pdf", ".html", ".docx", ".doc", ".odt", ".gz", ".tar", ".rar", ".7z")


@dataclass(frozen=True, order=True)
class Student:
    name: str
    id: str = ""  # the platform's
    platform: str = ""

    @property
    def key(self) -> str:
        return f"{self.platform}/{self.id}" if self.id else self.name


@dataclass
class Submission:
    student: Student
    files: list[tuple[str, Path]] = field(default_factory=list)  # each under the name they gave it
    notes: list[str] = field(default_factory=list)

    @property
    def notebooks(self) -> list[tuple[str, Path]]:
        return [(name, path) for name, path in self.files if _is_notebook(name)]

    def beside(self, notebook: str) -> dict[str, Path]:
        """Their other files, by where they lie from that notebook."""
        home = Path(notebook).parent
        others = ((Path(name), path) for name, path in self.files if not _is_notebook(name))
        return {str(n.relative_to(home)): path for n, path in others if n.is_relative_to(home)}


def find(root: Path, lesson_names: list[str], scratch: Path) -> list[Submission]:
    """Zip files are unpacked into `scratch`. What is nobody's is named, and passed over."""
    if not root.is_dir() and not zipfile.is_zipfile(root):
        raise ValueError(f"{root} is neither a folder nor a zip file")
    folder = root if root.is_dir() else _unpacked(root, scratch, share=1)
    while (inner := _wrapped(folder, root.stem, lesson_names, scratch)) is not None:
        folder = inner
    entries, found = _entries(folder), dict[str, Submission]()
    for entry, owners, name in _owned(entries, lesson_names):
        for student in owners:
            submission = found.setdefault(student.key, Submission(student))
            _add(submission, entry, name, scratch)
            if student.name == entry.stem and not _owner(entry.stem, lesson_names):
                submission.notes.append("the file's name does not say whose it is")
    if not any(submission.notebooks for submission in found.values()):
        raise ValueError(f"{root} holds no notebooks")
    return sorted(found.values(), key=lambda submission: submission.student)


def _owned(
    entries: list[Path], lesson_names: list[str]
) -> Iterator[tuple[Path, list[Student], str]]:
    """Each entry, its owners, and the name that they gave it."""
    teams = _gradescope(entries)
    matches = {entry: _renamed(entry.name) for entry in entries}
    usernames = _blackboard(
        {e: m[1]["id"] for e, m in matches.items() if m and m[0] == "Blackboard"}
    )
    plain = {
        _owner(e.stem, lesson_names) for e in entries if _is_notebook(e.name) and not matches[e]
    }
    for entry in entries:
        if entry.name in teams:
            yield entry, teams[entry.name], entry.name
        elif match := matches[entry]:
            platform, parts = match
            student = usernames.get(entry) or Student(
                _composed(parts.get("name") or f"anonymous {parts['id']}"), parts["id"], platform
            )
            yield entry, [student], parts["file"] or entry.name
        elif entry.is_dir():
            yield entry, [Student(_composed(entry.name))], ""
        elif _is_notebook(entry.name) or (entry.suffix in DOCUMENTS and entry.stem != "index"):
            yield (
                entry,
                [
                    Student(
                        _owner(
                            entry.name.split(".ipynb")[0].removesuffix(entry.suffix), lesson_names
                        )
                        or entry.stem
                    )
                ],
                entry.name,
            )
        elif owner := max(
            (o for o in plain if o and entry.name.startswith(f"{o}_")), key=len, default=""
        ):
            yield entry, [Student(owner)], entry.name.removeprefix(f"{owner}_")
        elif entry.name not in (GRADESCOPE, "index.html"):
            print(f"Passed over {entry.name}, which is not named after a student.")


def _add(submission: Submission, entry: Path, name: str, scratch: Path) -> None:
    inside = lessons.plain_files(entry) if entry.is_dir() else []
    files = [(path.relative_to(entry).as_posix(), path) for path in inside]
    for given, path in files if entry.is_dir() else [(name, entry)]:
        if path.suffix.lower() != ".zip":
            submission.files.append((given, path))
            # Canvas calls a second upload of helper.py helper-1.py.
            if submission.student.platform.startswith("Canvas") and not _is_notebook(given):
                submission.files.append((re.sub(r"-\d+(?=\.\w+$)", "", given), path))
            continue
        try:
            folder = _unpacked(path, scratch, share=10)
        except ValueError as error:
            submission.notes.append(str(error))
        else:
            within = lessons.plain_files(folder)
            submission.files += [(file.relative_to(folder).as_posix(), file) for file in within]


def _unpacked(path: Path, scratch: Path, share: int) -> Path:
    try:
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
            size = sum(entry.file_size for entry in entries)
            used = sum(file.stat().st_size for file in scratch.rglob("*")) if size > 10**7 else 0
            if (
                size > min(MAX_UNPACKED / share, MAX_UNPACKED - used)
                or len(entries) > MAX_ENTRIES / share
            ):
                raise ValueError(
                    f"{path.name} is too large: it would unpack to {size / 10**6:,.0f} MB in {len(entries):,} files"
                )
            folder = Path(mkdtemp(dir=scratch))
            archive.extractall(
                folder
            )  # which keeps every name inside the folder, and makes no links
    except (zipfile.BadZipFile, OSError, EOFError, RuntimeError, zlib.error) as error:
        raise ValueError(f"{path.name} could not be unpacked ({error})") from None
    return folder


def _wrapped(folder: Path, archive: str, lesson_names: list[str], scratch: Path) -> Path | None:
    """Its only entry, if that holds the class and is not one student's."""
    entries = [entry for entry in _entries(folder) if entry.is_dir() or entry.suffix != ".csv"]
    if len(entries) != 1 or _renamed((only := entries[0]).name):
        return None
    is_zip = only.suffix.lower() == ".zip" and zipfile.is_zipfile(only)
    if not only.is_dir() and not is_zip:
        return None
    inner = _unpacked(only, scratch, share=1) if is_zip else only
    inside = _entries(inner)
    folders = [
        e
        for e in inside
        if e.is_dir() and any(_is_notebook(f.name) for f in lessons.plain_files(e))
    ]
    named = {
        _owner(e.stem, lesson_names) for e in inside if _is_notebook(e.name) or e.suffix == ".zip"
    }
    from_a_platform = any(e.name == GRADESCOPE or _renamed(e.name) for e in inside)
    is_generic = only.stem == archive or re.search(r"(?i)submissions|export", only.name)
    nested = len(inside) == 1 and _wrapped(inner, archive, lesson_names, scratch)
    is_class = from_a_platform or is_generic or nested or len(folders) + len(named - {""}) > 1
    return inner if is_class else None


def _entries(folder: Path) -> list[Path]:
    entries = sorted(folder.iterdir())
    return [e for e in entries if not e.name.startswith((".", "__")) and not e.is_symlink()]


def _renamed(name: str) -> tuple[str, dict[str, str]] | None:
    for platform, pattern in RENAMED.items():
        if match := re.fullmatch(pattern, name):
            return platform, match.groupdict()
    return None


def _blackboard(joined: dict[Path, str]) -> dict[Path, Student]:
    """Each is ASSIGNMENT_USERNAME, and both may hold underscores. A receipt says which is which."""
    students = {}
    for entry, both in joined.items():
        receipt = entry.read_text("utf-8", "replace")[:999] if entry.suffix == ".txt" else ""
        if (named := re.match(r"\W*Name: *(.+?) *\((\S+)\)", receipt)) and both.endswith(named[2]):
            students[both] = Student(_composed(named[1]), named[2], "Blackboard")
    # Failing that, the title is the first part, and any more that all share and no username has.
    common = os.path.commonprefix(list(joined.values()))
    for both in set(joined.values()) - set(students):
        first, _, rest = both.partition("_")
        title = re.match(r"(?:[^_]*[A-Z ][^_]*_|\d+_)*", common[len(first) + 1 :])
        username = rest[title.end() if title else 0 :]
        students[both] = Student(username, username, "Blackboard")
    return {entry: students[both] for entry, both in joined.items()}


def _gradescope(entries: list[Path]) -> dict[str, list[Student]]:
    """The submitters of each folder. A group's work is marked for each of them."""
    teams = defaultdict(list)
    for path in (entry for entry in entries if entry.name == GRADESCOPE):
        try:
            for folder, facts in yaml.load(path.read_bytes(), yaml.BaseLoader).items():  # text only
                for one in facts.get(":submitters") or []:
                    number = one.get(":sid") or one.get(":email") or ""
                    teams[folder].append(
                        Student(_composed(one.get(":name") or number), number, "Gradescope")
                    )
        except (yaml.YAMLError, AttributeError) as error:
            raise ValueError(f"{GRADESCOPE} cannot be read: {error}") from None
    return teams


def _is_notebook(name: str) -> bool:
    return ".ipynb" in Path(name).name.lower()  # browsers may add .json or .txt


def _owner(stem: str, lesson_names: list[str]) -> str:
    """What is left of a file's name without the lesson's, or what copying and saving add."""
    stem = re.sub(r"(-Copy\d+| ?\(\d+\))+", "", stem)
    for name in sorted(lesson_names, key=len, reverse=True):
        stem = stem.replace(name, "", 1)
    return _composed(stem.strip(" _-"))


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)  # macOS stores accents apart
