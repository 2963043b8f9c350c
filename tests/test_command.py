import os
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from running import LESSONS

from lecturelib.course import student
from lecturelib.course.command import main

ROOT = Path(__file__).parent.parent


def blanked(source, new_cell=nbformat.v4.new_code_cell):
    return student.version(nbformat.v4.new_notebook(cells=[new_cell(source)]), "a.ipynb").cells[0]


def test_copy_removes_solutions_unless_asked(tmp_path):
    assert main(["copy", str(tmp_path / "blank")]) == 0
    assert main(["copy", str(tmp_path / "full"), "--solutions"]) == 0
    for path in LESSONS:
        blank = (tmp_path / "blank" / path.name).read_text("utf-8")
        assert "YOUR CODE HERE" in blank
        assert not any(secret in blank for secret in ("SOLUTION", "*Answer.*", "Speaker note"))
        assert "BEGIN SOLUTION" in (tmp_path / "full" / path.name).read_text("utf-8")


def test_copy_keeps_what_is_there(tmp_path, capsys):
    mine = tmp_path / LESSONS[1].name
    mine.write_text("my work")
    main(["copy", str(tmp_path)])
    assert mine.read_text() == "my work" and (tmp_path / LESSONS[0].name).exists()
    assert f"Kept {mine}" in capsys.readouterr().out


def test_copy_onto_a_file_is_a_message(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["copy", str(tmp_path / "file")]) == 1
    assert "exists" in capsys.readouterr().err


@pytest.mark.parametrize(
    "marker", ["### {} SOLUTION", "###{} solution", "# {} SOLUTION ###", "{} SOLUTION"]
)
def test_markers_as_people_type_them(marker):
    source = f"def f():\n    {marker.format('BEGIN')}\n    return 42\n    {marker.format('END')}"
    assert (
        blanked(source).source == "def f():\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    )


@pytest.mark.parametrize(
    "source",
    [
        "x\n### BEGIN SOLUTION\n42",
        "42\n### END SOLUTION",
        "x\n### BEGIN SOLUTION\n### BEGIN SOLUTION\n### END SOLUTION",
        "x\n### BEGIN HIDDEN TESTS\n42\n### END SOLUTION",
    ],
)
def test_a_lone_marker_is_reported_with_its_place(source):
    with pytest.raises(ValueError, match="a.ipynb, cell 1, line 2"):
        blanked(source)


@pytest.mark.parametrize(
    ("arguments", "folder"), [(["--port", "8899"], "bezier-course"), (["x", "--port", "8899"], "x")]
)
def test_lab_passes_options_through(tmp_path, monkeypatch, arguments, folder):
    started = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "execv", lambda _, command: sys.exit(started.extend(command)))
    with pytest.raises(SystemExit):
        main(["lab", *arguments])
    assert started[-2:] == ["--port", "8899"] and (tmp_path / folder / LESSONS[0].name).exists()


@pytest.mark.gl
def test_doctor_names_the_driver(capsys):
    assert main(["doctor"]) == 0
    assert "relative error" in capsys.readouterr().out


@pytest.mark.skipif(sys.platform != "linux", reason="hides Linux's drivers")
@pytest.mark.parametrize(
    "hide",
    [
        "import os; os.environ['__EGL_VENDOR_LIBRARY_FILENAMES'] = 'none.json'",
        "from OpenGL.platform import ctypesloader as c; c.loadLibrary = lambda *a, **k: open('')",
    ],
    ids=["no driver", "no libraries"],
)
def test_doctor_says_how_to_get_a_driver(hide):
    code = f"{hide}\nfrom lecturelib.course.command import main\nmain(['doctor'])"
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "apt install" in said and "relative error" not in said


def test_the_wheel_carries_the_course(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        shipped = set(wheel.namelist())
    for pattern in ("*.glsl", "*.js", "*.css", "*.txt", "*.j2"):
        assert {
            p.relative_to(ROOT).as_posix() for p in ROOT.glob(f"lecturelib/**/{pattern}")
        } <= shipped
    code = "from lecturelib.course import command as c; print(c.__file__); c.main(['copy', 'out'])"
    said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path / "site", text=True)
    assert str(tmp_path) in said and len(list(tmp_path.glob("site/out/*.ipynb"))) == len(LESSONS)
