"""Each lesson's exercises and figures, used as a careless or curious student would."""

import itertools
from unittest.mock import patch

import numpy as np
from running import checks, each_lesson_with_opengl
from wrong_answers import WRONG

from lecturelib.course import lessons, student
from lecturelib.exercises import check
from lecturelib.figures import Figure


@each_lesson_with_opengl()
def test_wrong_answers_get_advice_and_figures_survive_abuse(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notebook, names, figures, init = lessons.read(path), {}, [], Figure.__init__

    def recording(self, *args, **kwargs):
        init(self, *args, **kwargs)
        figures.append((args[0].__name__, self))

    blanks = {cell.id: cell.source for cell in student.version(notebook, "").cells}
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for before, cell in zip([None, *code], code):
        with patch.object(Figure, "__init__", recording):
            exec(cell.source, names)
        if cell in checks(notebook):
            if eval(cell.source, names).status != "not checked":  # test_notebooks.py allows that
                try_wrong_answers(before.source, cell.source, names)
            blank = dict(names)
            exec(blanks[before.id], blank)
            assert eval(cell.source, blank).status == "not attempted"

    # After Run All, a later cell must not have taken a name that a scene or an answer relies on.
    assert {eval(cell.source, names).status for cell in checks(notebook)} <= {
        "right",
        "not checked",
    }
    for scene, figure in figures:
        first = figure.frame
        figure.reset()
        assert (figure.frame.picture, figure.frame.captions) == (first.picture, first.captions), (
            scene
        )
        abuse(figure, scene)


def try_wrong_answers(solution, checking, names):
    head, marker, body = solution.partition("### BEGIN SOLUTION")
    for old, new, advice in WRONG[checking.split('"')[1]]:
        assert old in body, (checking, old)
        theirs = dict(names)
        exec(head + marker + body.replace(old, new), theirs)
        result = eval(checking, theirs)
        assert result.status == "wrong" and advice in repr(result), (checking, new, result)


def abuse(figure, scene):
    """Every control at its extremes, with the points together, in a line and at the edges."""

    def survives(what):
        assert figure.error is None, f"{what}, {figure.values}: {figure.error!r} in {scene}"

    def push_controls(what):
        for name, widget in figure.controls.items():
            start = widget.value
            for value in [*extremes(widget), start]:
                widget.value = value
                survives(f"{what}, changing {name}")

    push_controls("as it starts")
    width, height = figure.frame.view.box[1]
    corners = itertools.cycle([(-9, -9), (1e4, 1e4), (1e4, -9), (-9, 1e4)])
    for what, pixels in [
        ("in a line", ((40 + 9 * k, height / 2) for k in itertools.count())),
        ("in the corners", corners),
        ("together", itertools.repeat((width / 2, height / 2))),
    ]:
        for index, pixel in zip(range(len(figure.frame.handles)), pixels):
            figure.act({"type": "move", "index": index, "to": pixel})
            survives(what)
        if figure.frame.handles:
            push_controls(what)
    if figure.frame.handles:
        figure.points = np.ones_like(figure.points)
        push_controls("exactly together")
    figure.reset()
    for _ in figure.frame.handles:
        figure.act({"type": "remove", "index": 0})
        survives("removing points")
    for closer in [600, 600, 600, 600, -600]:
        figure.act({"type": "orbit", "by": [130, 90, closer]})
        survives("orbiting")
    assert figure.png().startswith(b"\x89PNG")


def extremes(widget):
    if hasattr(widget, "base"):
        return [widget.base**widget.min, widget.base**widget.max]
    if hasattr(widget, "max"):
        return [widget.min, widget.max]
    if isinstance(widget.value, bool):
        return [True, False]
    return getattr(widget, "options", ["", "("])


def test_feedback_quotes_the_student_as_text():
    def shouting(points):
        raise ValueError("``` <b>loud</b>")

    assert "``````text\n" in check("00.backwards", shouting)._repr_markdown_()


def test_a_wrong_curve_comes_with_its_input_and_a_picture():
    result = check("00.backwards", lambda points: -points)
    assert "points = [[0, 0], [1, 4], [6, 4], [8, 0]]" in result.evidence
    assert result.png.startswith(b"\x89PNG")


def test_a_right_formula_may_be_written_with_floats():
    assert check("00.halfway", lambda a, b: 0.5 * (a + b))
    assert check("08.inner_point", lambda c, u, v, w: c + 1 / 3 * (u + v) + 1 / 9 * w)
    assert not check("08.inner_point", lambda c, u, v, w: c + 0.333 * (u + v) + w / 9)
