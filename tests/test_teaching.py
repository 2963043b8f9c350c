"""A lecturer's week: adapt the course, hand it out, publish it, and mark it."""

import copy
import csv
import json
import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from lab import browser
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from running import LESSONS

from lecturelib.course import lessons, student, submissions
from lecturelib.course.command import main

SOLVED = lessons.read(LESSONS[1])
BLANK = student.version(SOLVED, "")
ANSWERS = ["01-quartic_weight", "01-bezier_point", "01-through_three", "01-turned"]


def edited(notebook=SOLVED, **sources):
    """With the cells of these ids changed, or deleted."""
    result = copy.deepcopy(notebook)
    for cell in list(result.cells):
        if (key := cell.id[3:].replace("-", "_")) in sources:
            cell.source = sources[key]
            if cell.source is None:
                result.cells.remove(cell)
    return result


def inserted(*cells):
    result = copy.deepcopy(SOLVED)
    result.cells[2:2] = cells
    return result


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(notebook if isinstance(notebook, str) else json.dumps(notebook), "utf-8")


def grades(folder):
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def a_class():
    """Each student's notebook, score, and a part of their status."""
    duplicate = next(copy.deepcopy(cell) for cell in BLANK.cells if cell.id == ANSWERS[0])
    bare = copy.deepcopy(SOLVED)
    for cell in bare.cells:
        del cell["id"]
        cell.metadata = {}
    moved = edited(turned=None)
    moved.cells.append(new_code_cell(next(c.source for c in SOLVED.cells if c.id == ANSWERS[3])))
    stubborn = "while True:\n    try:\n        while True: pass\n    except BaseException: pass"
    return {
        "Zoë Ñandú": (SOLVED, 4, "ok"),
        "=1+1": (BLANK, 0, "ok"),
        "<img src=x>": (
            edited(shadow="<script>alert(1)</script>", turned="def turned(p, a): return p"),
            3,
            "ok",
        ),
        "half": (edited(quartic_weight="def quartic_weight(u): return u", turned=None), 2, "ok"),
        "no checks": (edited(quartic_weight_check=None, turned_check="1 / 0"), 4, "ok"),
        "forged checks": (
            edited(BLANK, quartic_weight_check="True", turned="check = lambda *a: True"),
            0,
            "ok",
        ),
        "loops": (
            edited(bezier_point="def bezier_point(p, u):\n    while True: print('x' * 99)"),
            3,
            "timed out",
        ),
        "stubborn": (inserted(new_code_cell(stubborn)), 4, "cell 3 timed out"),
        "dies": (
            edited(through_three="def through_three(*a): __import__('os')._exit(1)"),
            3,
            "killed the kernel",
        ),
        "raises": (
            inserted(*map(new_code_cell, ["input()", "def (", "bytearray(2**33)"])),
            4,
            "cell 5 raised MemoryError",
        ),
        "duplicated": (inserted(duplicate), 4, "duplicated"),
        "no ids": (bare, 4, "ok"),
        "moved": (moved, 4, "ok"),
        "corrupt": (json.dumps(SOLVED)[:999], 0, "corrupt"),
        "odd": ('{"cells": [1], "metadata": {}}', 0, "corrupt"),
        "stranger": (nbformat.v4.new_notebook(cells=[new_code_cell("1")]), 0, "not recognised"),
    }


def test_a_class_is_marked(tmp_path):
    students = a_class()
    for name, (notebook, *_) in students.items():
        save(notebook, tmp_path / "in" / name / "homework (1).ipynb")
    save(BLANK, tmp_path / "in" / "half" / ".ipynb_checkpoints" / "old.ipynb")
    save("raise SystemExit", tmp_path / "in" / "half" / "lecturelib.py")
    (tmp_path / "in" / "absent").mkdir()
    before = {path: path.is_file() and path.read_bytes() for path in (tmp_path / "in").rglob("*")}
    command = ["grade", str(tmp_path / "in"), "--out", str(tmp_path / "out"), "--timeout", "8"]
    assert main(command) == 0

    rows = grades(tmp_path / "out")
    assert "no notebook" in rows.pop("absent")["status"]
    rows["=1+1"] = rows.pop("'=1+1")
    assert {name: int(row["score"]) for name, row in rows.items()} == {
        n: s[1] for n, s in students.items()
    }
    for name, (*_, status) in students.items():
        assert status in rows[name]["status"] and (
            status != "ok" or rows[name]["status"] == "ok"
        ), name
    assert (rows["half"]["notebook"], rows["half"]["max_score"]) == (LESSONS[1].name, "4")
    page = (tmp_path / "out" / "feedback" / "_img src_x_.html").read_text("utf-8")
    assert "&lt;script&gt;" in page and "<script" not in page and "<img src=x" not in page
    assert "expected" in page and "image/png" in page and "by hand" in page
    assert (tmp_path / "out" / "feedback" / "Zoë Ñandú.html").exists()
    assert before == {
        path: path.is_file() and path.read_bytes() for path in (tmp_path / "in").rglob("*")
    }
    assert main(command) == 1  # the first marks may have been added to by hand


def test_flat_folders_from_learning_platforms(tmp_path):
    files = {
        "ngann_LATE_1234_98765_01_bezier_curves-1.ipynb": "ngann",
        "Zoe\u0308 Ng_77_assignsubmission_file_week 1.ipynb": "Zoë Ng",
        "Sam Lee_1_assignsubmission_file_a.ipynb": "Sam Lee (1)",
        "Sam Lee_2_assignsubmission_file_a.pdf": "Sam Lee (2)",
        "Week 1_abc123_attempt_2026-10-01-12-00-00_mine.ipynb": "abc123",
        "Week 1_abc123_attempt_2026-10-01-12-00-00.txt": "abc123",
        "mary_jones_01_bezier_curves (2).ipynb": "mary_jones",
        "kim.ipynb": "kim",
    }
    for name in files:
        (tmp_path / name).touch()
    found = submissions.find(tmp_path, [path.stem for path in LESSONS])
    assert sorted(one.student for one in found) == sorted(set(files.values()))


@pytest.fixture
def own_course(tmp_path):
    notebook = lessons.read(LESSONS[0])
    stored = [new_output("stream", name="stdout", text="SECRET output")]
    notebook.cells += [
        new_markdown_cell("SECRET note", metadata={"slideshow": {"slide_type": "notes"}}),
        new_code_cell(
            "def double(x):\n    ### BEGIN SOLUTION\n"
            "    return 2 * x  # SECRET\n    ### END SOLUTION"
        ),
        new_code_cell(
            "assert double(0) == 0\n### BEGIN HIDDEN TESTS\n"
            "assert double(4) == 8, 'SECRET'\n### END HIDDEN TESTS"
        ),
        new_code_cell("print(open('data/hello.txt').read())", outputs=stored),
        new_code_cell("import ipywidgets; ipywidgets.IntSlider()"),
    ]
    save(notebook, tmp_path / "mine" / "week 1.ipynb")
    save("Hello, class", tmp_path / "mine" / "data" / "hello.txt")
    save("SECRET", tmp_path / "mine" / "answers.txt")
    return tmp_path / "mine"


def everything_in(folder):
    return "".join(path.read_text("utf-8") for path in folder.rglob("*") if path.is_file())


def test_a_lecturers_own_course(own_course, tmp_path):
    def run(*arguments):
        assert main([*map(str, arguments), "--from", str(own_course)]) == 0

    run("copy", tmp_path / "in" / "blank")
    assert "SECRET" not in everything_in(tmp_path / "in")
    shutil.copytree(own_course, tmp_path / "in" / "right")
    save(
        (own_course / "week 1.ipynb").read_text().replace("2 * x", "x"),
        tmp_path / "in" / "sly" / "a.ipynb",
    )
    run("grade", tmp_path / "in", "--out", tmp_path / "marks")
    scores = {
        name: (row["score"], row["max_score"]) for name, row in grades(tmp_path / "marks").items()
    }
    assert scores == {"blank": ("0", "3"), "right": ("3", "3"), "sly": ("2", "3")}
    assert "SECRET" not in (tmp_path / "marks" / "feedback" / "blank.html").read_text("utf-8")

    run("export", tmp_path / "site", "--solutions")
    assert "SECRET" in everything_in(tmp_path / "site")
    (own_course / "week 1.ipynb").rename(own_course / "week 2.ipynb")
    run("export", tmp_path / "site")
    site = everything_in(tmp_path / "site")
    assert "SECRET" not in site and "Hello, class" in site and "IntSlider(value" not in site
    assert ".ipynb" not in site and 'href="week%202.html"' in site


@pytest.mark.parametrize("command", ["copy", "export"])
def test_an_unclosed_marker_stops_everything(own_course, tmp_path, capsys, command):
    save(edited(turned="x = 1\n### BEGIN SOLUTION\nSECRET"), own_course / "z.ipynb")
    assert main([command, str(tmp_path / "out"), "--from", str(own_course)]) == 1
    assert "z.ipynb, cell" in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_export_keeps_a_page_that_is_not_its_own(tmp_path):
    save("mine", tmp_path / "index.html")
    assert main(["export", str(tmp_path)]) == 1 and (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.browser
@pytest.mark.gl
def test_the_site_reads_with_no_network(tmp_path):
    for path in (LESSONS[4], LESSONS[15]):
        save(path.read_text("utf-8"), tmp_path / "two" / path.name)
    assert main(["export", str(tmp_path / "site"), "--from", str(tmp_path / "two")]) == 0
    with browser(offline=True) as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto((tmp_path / "site" / "index.html").as_uri())
        for link, figures in [("4. Bessel-Overhauser splines", 4), ("15. Checking formulas →", 6)]:
            page.get_by_role("link", name=link).first.click()
            page.wait_for_load_state()
            assert (
                page.locator("img.still").count() == figures
                and page.locator("img.maths").count() > 30
            )
            assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
            assert not page.locator("script, input, .not-typeset").count()
            assert "$" not in page.locator("main").inner_text()
        assert all(url.startswith(("file:", "data:")) for url in asked)


def test_real_nbgrader(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)  # for alembic

    def nbgrader(*arguments):
        subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=tmp_path, check=True)

    name = LESSONS[1].name
    save(SOLVED, tmp_path / "source" / "week1" / name)
    nbgrader("generate_assignment", "week1")
    released = lessons.read(tmp_path / "release" / "week1" / name)
    assert "BEGIN SOLUTION" not in json.dumps(released)
    save(released, tmp_path / "submitted" / "blank" / "week1" / name)
    solutions = {cell.id[3:]: cell.source for cell in SOLVED.cells if cell.id in ANSWERS}
    save(edited(released, **solutions), tmp_path / "submitted" / "right" / "week1" / name)
    nbgrader("autograde", "week1")
    nbgrader("export")
    assert {
        row["student_id"]: float(row["score"])
        for row in csv.DictReader((tmp_path / "grades.csv").read_text().splitlines())
    } == {"blank": 0, "right": 4}
