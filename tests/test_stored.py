"""What version 0.1.0 wrote still runs, and is still marked."""

import shutil
import zipfile
from pathlib import Path

import pytest
from classroom import everything_in, grades, run, save, table


@pytest.fixture
def stored(tmp_path):
    with zipfile.ZipFile(Path(__file__).parent / "stored" / "format1.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


@pytest.mark.gl("canvas", "evaluators", "normals", "captured", "GLSL", "compute shaders")
def test_every_solved_lesson_runs_and_earns_full_marks(stored):
    shutil.copytree(stored / "teaching", stored / "in" / "ada", ignore=lambda *_: ["own.ipynb"])
    run("grade", stored / "in", "--out", stored / "new", "--timeout", "120")
    rows = table(stored / "new" / "grades.csv")
    assert len(rows) == 16
    assert [r for r in rows if r["score"] != r["max_score"] or r["status"] != "ok"] == []


def test_an_exercise_with_its_own_judge_and_the_marks_folder(stored):
    run("copy", stored / "handout", "--from", stored / "teaching")
    assert "abs(x) for x" not in everything_in(stored / "handout")
    answers = {
        "right": "return abs(points).max()",
        "wrong": "return points.max()",
        "five": "return 5",
        "sly": "return truth(points)",
    }
    for name, answer in answers.items():
        handout = stored / ("handout" if name == "sly" else "blank") / "own.ipynb"
        work = handout.read_text("utf-8").replace("raise NotImplementedError()", answer)
        save(work, stored / "in" / f"{name}.ipynb")
    shutil.copy(stored / "teaching" / "00_start_here.ipynb", stored / "in" / "ada.ipynb")

    old = stored / "marks" / "grades.csv"
    old.write_bytes(kept := old.read_bytes() + b"and a note of mine")
    before = grades(old.parent)["ada"]
    run("grade", stored / "in", "--out", old.parent, "--from", stored / "teaching")
    rows = grades(old.parent)
    assert rows.pop("ada") == before | {"id": ""}
    assert {name: row["score"] for name, row in rows.items()} == dict.fromkeys(answers, "0") | {
        "right": "1"
    }
    assert (old.parent / "earlier" / "1" / "grades.csv").read_bytes() == kept
