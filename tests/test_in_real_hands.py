"""Figures in JupyterLab over a student's days. All that changes anything is a key or a click."""

import re

import nbformat
import numpy as np
import pytest
from lab import Notebook, browser, expect, server
from running import LESSONS

pytestmark = pytest.mark.browser

CELLS = [
    """
from ipywidgets.widgets.widget import _instances
from lecturelib import models
from lecturelib.figures import *
""",
    """
def scene(points, u):
    return [Line(points), Readout(f"x = {points[1, 0]:g}, u = {u:g}, of {len(points)}")]

flat = Figure(scene, [[1, 1], [3, 3], [5, 1], [7, 3]], view=((0, 8.6), (0, 3.8)), editable=True,
              u=Slider(0, 1, 0, play=True), alt="A zigzag")
flat
""",
    "space = Figure(Surface, models.classroom_patch() / 3, names=None)\nspace",
]


def saved(home, name):
    return nbformat.read(home / "course" / name, 4)


def readout(notebook, index=0):
    return notebook.figure(index).locator("td")


def value(notebook):
    return float(readout(notebook).inner_text().split()[5][:-1])


@pytest.mark.journey
def test_through_a_lesson_with_shift_enter_and_back_the_next_day(tmp_path):
    name = LESSONS[0].name
    with server(tmp_path) as info, browser() as page:
        notebook, keys = Notebook(page, info, name), page.keyboard
        sources = [cell.source for cell in saved(tmp_path, name).cells]
        figure_at, points_at = (
            next(k for k, source in enumerate(sources) if text in source)
            for text in ("first = ", "first.points")
        )
        notebook.cells.first.locator("p").first.click()
        for _ in range(figure_at + 1):
            keys.press("Shift+Enter")
        figure = notebook.settle().figure(0)
        handle = figure.locator(".lecturelib-handle").nth(1)
        notebook.drag(handle, 120, 40)
        figure.locator(".lecturelib-paper").click(position={"x": 20, "y": 20})
        for _ in range(points_at - figure_at + 1):
            keys.press("Shift+Enter")
        shown = notebook.cells.nth(points_at).locator(".jp-OutputArea-output")
        expect(shown).to_contain_text("array")
        points = np.array(eval(shown.inner_text(), {"array": np.array}))
        assert points[1, 0] > 2 and points[1, 1] < 2.8

        # An answer typed just before a drag is saved, and the keyboard still moves a point.
        answer = notebook.cells.filter(has_text="def halfway")
        answer.get_by_text("NotImplementedError").click()
        keys.press("End")
        keys.type("  # mine")
        notebook.figure(0)
        notebook.drag(handle, -30, 0)
        page.wait_for_timeout(300)
        start = handle.bounding_box()
        keys.press("Shift+ArrowDown")
        notebook.until(lambda: handle.bounding_box()["y"] > start["y"] + 12)
        keys.type("xddm")  # which to JupyterLab would cut, delete and change the cell
        keys.press("Control+s")
        notebook.until(lambda: "# mine" in (tmp_path / "course" / name).read_text("utf-8"))
        kept = saved(tmp_path, name).cells
        assert len(kept) == len(sources) and kept[figure_at].cell_type == "code"
        keys.press("Escape")
        expect(notebook.cells.nth(figure_at)).to_be_focused()

    with server(tmp_path) as info, browser() as page:
        notebook = Notebook(page, info, name)
        cell = notebook.cells.nth(figure_at)
        cell.scroll_into_view_if_needed()

        def revive():
            expect(cell.get_by_role("img", name="control points")).to_be_visible()
            assert "model not found" not in notebook.panel.inner_text()
            cell.get_by_role("button", name="Bring it to life").click()
            handle = notebook.figure(0).locator(".lecturelib-handle").nth(1)
            expect(cell.get_by_text("This is a still")).to_be_hidden()
            notebook.drag(handle, 120, 0)
            notebook.until(lambda: notebook.python("first.points[1, 0]") > 2)

        revive()
        notebook.menu("Kernel", "Restart Kernel…")
        page.get_by_role("button", name="Confirm Kernel Restart").click()
        revive()


def test_a_reload_with_five_lessons_open(tmp_path):
    names = [LESSONS[k].name for k in (7, 8, 9, 10, 14)]
    with server(tmp_path) as info, browser() as page:
        notebook, counts = Notebook(page, info, names[0]), {}
        for name in names:
            notebook.open(name)
            counts[name] = notebook.run_all().settle().panel.locator(".lecturelib-board").count()
            notebook.save()
        page.wait_for_timeout(1500)  # JupyterLab saves its layout after a pause
        page.reload()
        for name in names:
            page.locator(".lm-TabBar-tab", has_text=name).click()
            expect(notebook.panel.locator(".lecturelib-board")).to_have_count(counts[name])
            number = notebook.figure(1 if name == names[4] else 0).get_by_role("textbox").first
            before = number.input_value()
            notebook.figure(1 if name == names[4] else 0).get_by_role("slider").first.press("Home")
            expect(number).not_to_have_value(before)  # which Python has to have said


def test_reruns_reloads_two_tabs_and_a_lost_reply(tmp_path):
    with server(tmp_path) as info, browser() as page:
        notebook = Notebook.of(page, info, tmp_path, *CELLS).run_all().settle()
        widgets = notebook.python("len(_instances)")
        assert widgets == 3 + 14
        for k in [1, 2] * 20:
            notebook.cells.nth(k).locator(".cm-line").first.click()
            page.keyboard.press("Control+Enter")
        assert notebook.settle().python("len(_instances)") == widgets
        notebook.save()

        # The page is kept busy as it loads, for longer than anywidget waits for a model.
        page.add_init_script("""{
            const make = URL.createObjectURL;
            URL.createObjectURL = (blob) => {
                for (const start = Date.now(); Date.now() < start + 2200; );
                return make(blob);
            };
        }""")
        page.reload()
        handles = notebook.figure(0).locator(".lecturelib-handle")
        notebook.drag(handles.nth(1), 100, 0)
        expect(readout(notebook)).not_to_contain_text("x = 3,")
        notebook.until(
            lambda: (
                f"x = {notebook.python('flat.points[1, 0]'):g}," in readout(notebook).inner_text()
            )
        )

        # A click selects, and moves nothing.
        before = notebook.python("flat.points.tolist()")
        notebook.drag(handles.nth(2), 1, 1)
        notebook.figure(0).get_by_text("Remove p₂").click()
        expect(handles).to_have_count(3)
        assert notebook.python("flat.points.tolist()") == [*before[:2], before[3]]

        other = page.context.new_page()
        other.goto(f"{info['url']}lab/workspaces/other/tree/new.ipynb?token={info['token']}")
        second = other.locator(".lecturelib-board").first
        expect(second).to_contain_text("of 3")
        page.bring_to_front()
        notebook.figure(0).get_by_label("Play").click()
        seen = []
        notebook.until(lambda: seen.append(value(notebook)) or seen[-1] > 0.25)
        assert seen == sorted(seen)
        notebook.figure(0).get_by_text("Reset").click()
        expect(notebook.figure(0).get_by_label("Play")).to_be_visible()
        page.wait_for_timeout(500)
        assert value(notebook) == 0
        expect(second).to_contain_text("u = 0, of 4")
        other.close()

        page.evaluate("""() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = () => (WebSocket.prototype.send = send);
        }""")
        notebook.drag(handles.nth(1), 100, 0)
        expect(readout(notebook)).not_to_contain_text("x = 3,")
        expect(notebook.figure(0).get_by_text("Waiting for Python")).to_be_hidden()


LATHE = """
import ipywidgets
import numpy as np
from lecturelib.figures import *

def lathe(drawn, word):
    turn = np.linspace(0, 2 * np.pi, 25)[:, None]
    r, z = drawn.T
    yield [Line(drawn), Readout(f"{word}: {len(drawn)} points")]
    yield InSpace([Surface(np.stack([r * np.cos(turn), r * np.sin(turn), z + 0 * turn], -1))])

figure = Figure(lathe, view=((0, 3.4), (0, 3.8)), drawn=Stroke([[1, 0], [2, 3]]),
                word=ipywidgets.Text("vase"))
figure
"""


def test_a_stroke_beside_its_solid_on_a_phone(tmp_path):
    with server(tmp_path) as info, browser(has_touch=True) as page:
        notebook = Notebook.of(page, info, tmp_path, LATHE, *CELLS[:2]).run_all().settle()
        figure = notebook.figure(0)
        solid = figure.locator("canvas")
        before = solid.screenshot()
        notebook.drag(figure.locator(".lecturelib-paper"), 90, -200, {"x": 60, "y": 300})
        expect(readout(notebook)).to_have_text("vase: 9 points")
        assert np.allclose(
            notebook.python("figure.values['drawn'][0].tolist()"), [0.6, 0.8], atol=0.1
        )
        notebook.until(lambda: solid.screenshot() != before)
        notebook.panel.locator(".widget-text input").click()
        page.keyboard.type("s")
        expect(readout(notebook)).to_have_text("vases: 9 points")

        page.locator(".lm-TabBar-tab[title^='File Browser']").click()
        page.set_viewport_size({"width": 430, "height": 800})
        figure = notebook.figure(1)
        label, handles = figure.locator("text").first, figure.locator(".lecturelib-handle")
        notebook.until(lambda: label.bounding_box()["height"] > 17)
        box = handles.nth(2).bounding_box()
        assert box["width"] >= 20
        page.touchscreen.tap(box["x"] + box["width"] / 2 + 18, box["y"] + box["height"] / 2)
        figure.get_by_text("Remove p₂").tap()
        expect(handles).to_have_count(3)


def test_stepping_leaves_each_figure_in_view_and_a_double_click_edits_prose(tmp_path):
    name = LESSONS[1].name
    with server(tmp_path, "--solutions") as info, browser(1366, 800) as page:
        notebook, out_of_view = Notebook(page, info, name), []
        cells = saved(tmp_path, name).cells
        notebook.cells.first.locator("p").first.click()
        for cell in cells:
            page.keyboard.press("Shift+Enter")
            if "Figure(" in cell.source and cell.cell_type == "code":
                figure = notebook.settle().panel.locator(".lecturelib-board:visible").last
                page.wait_for_timeout(500)
                box = figure.bounding_box()
                window = notebook.panel.locator(".jp-WindowedPanel-outer").bounding_box()
                if not -2 < box["y"] - window["y"] < window["height"] - box["height"] + 2:
                    out_of_view.append(cell.id)
        assert not out_of_view

        notebook.panel.locator("p", has_text="Next:").dblclick()
        expect(notebook.panel.locator(".jp-Notebook")).to_have_class(re.compile("jp-mod-editMode"))
        page.keyboard.type("xdd")
        notebook.save()
        assert "xdd" in saved(tmp_path, name).cells[len(cells) - 2].source  # the summary


def test_each_tab_keeps_its_own_layout(tmp_path):
    with server(tmp_path) as info, browser() as page:
        notebook = Notebook.of(page, info, tmp_path, *CELLS[:2]).run_all().settle()
        notebook.save()
        narrow = page.context.browser.new_page(viewport={"width": 600, "height": 800})
        narrow.goto(f"{info['url']}lab/workspaces/other/tree/new.ipynb?token={info['token']}")
        sheets = [tab.locator(".lecturelib-stack > svg") for tab in (page, narrow)]
        expect(sheets[1]).to_have_attribute("viewBox", re.compile(r"0 0 [2-5]\d\d "))
        expect(sheets[0]).to_have_attribute("viewBox", re.compile("0 0 860 "))
        notebook.drag(notebook.figure(0).locator(".lecturelib-handle").nth(1), 100, 0)
        expect(narrow.locator(".lecturelib-captions")).to_contain_text(
            re.compile(r"x = [34]\.|x = 4")
        )
        expect(sheets[1]).to_have_attribute("viewBox", re.compile(r"0 0 [2-5]\d\d "))


def test_bringing_a_figure_to_life_keeps_drags_and_shows_an_error(tmp_path):
    failing = "import os\nassert not os.path.exists('trouble'), 'an earlier cell failed'"
    with server(tmp_path) as info, browser() as page:
        notebook = Notebook.of(page, info, tmp_path, *CELLS[:2], failing, CELLS[2])
        notebook.run_all().settle().menu("Kernel", "Restart Kernel…")
        page.get_by_role("button", name="Confirm Kernel Restart").click()
        notebook.wait_for_kernel()
        first, last = (notebook.cells.nth(k).get_by_text("Bring it to life") for k in (1, 3))
        first.click()
        notebook.drag(notebook.figure(0).locator(".lecturelib-handle").nth(1), 100, 0)
        notebook.until(lambda: notebook.python("flat.points[1, 0]") > 3.5)
        (tmp_path / "course" / "trouble").touch()
        last.click()
        expect(page.get_by_text("AssertionError: an earlier cell failed")).to_be_in_viewport()
        (tmp_path / "course" / "trouble").unlink()
        last.click()
        expect(notebook.cells.nth(3).locator(".lecturelib-board")).to_be_in_viewport()
        assert notebook.python("flat.points[1, 0]") > 3.5
