import nbformat
import numpy as np
import pytest
from lab import Notebook, browser, expect, server

pytestmark = [pytest.mark.browser, pytest.mark.gl]

PROBE = """
import threading
from lecturelib import gl
from lecturelib.figures import *

threads = set()

def scene(points, u):
    threads.add(threading.current_thread() is threading.main_thread())
    yield Line(points)
    yield Readout("<b>" + " ".join(f"{x:.2f}" for x in gl.kernels.curve(points, u)))
    assert u < 1, "too far"

probe = Figure(scene, [[1, 1], [5, 3]], view=((0, 8.6), (0, 3.8)), editable=True,
               u=Slider(0, 1, 0, step=0.25, play=True))
probe
"""


def open_code(page, info, home, code):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=kernel)
    nbformat.write(notebook, home / "course" / "probe.ipynb")
    return Notebook(page, info, "probe.ipynb").run_all()


@pytest.mark.parametrize("subshells", ["disabled", "perCommTarget"])
def test_dragging_and_sliding_with_opengl_in_the_callback(tmp_path, subshells):
    with server(tmp_path, subshells=subshells) as info, browser(has_touch=True) as page:
        assert page.request.get(f"{info['url']}api/contents").status == 403
        start_page(Notebook(page, info).run_all())
        probe(open_code(page, info, tmp_path, PROBE), subshells)


def start_page(notebook):
    figure = notebook.figure(1)
    for index, right, down in [(1, 60, 30), (2, -90, -20), (0, 25, -40)]:
        before = notebook.python("engines.points.tolist()")
        table = figure.locator("table").first.inner_text()
        handle = figure.locator("svg .lecturelib-handle").nth(index)
        target = float(handle.get_attribute("cx")) + right * 860 / figure.bounding_box()["width"]
        notebook.drag(handle, right, down)
        notebook.until(lambda h=handle, x=target: abs(float(h.get_attribute("cx")) - x) < 1.5)
        after = notebook.python("engines.points.tolist()")
        assert np.sign(np.subtract(after, before))[index].tolist() == [
            np.sign(right),
            -np.sign(down),
        ]
        assert figure.locator("table").first.inner_text() != table
        for engine in ("glMap1f", "shader"):
            error = figure.locator("tr", has_text=engine).locator("td").last.inner_text()
            assert 0 < float(error) < 5e-6


def probe(notebook, subshells):
    page, figure = notebook.page, notebook.figure(0)
    handles, readout = figure.locator(".lecturelib-handle"), figure.locator("td")
    expect(readout).to_have_text("<b>1.00 1.00")

    handles.first.focus()
    for key in ["Shift+ArrowRight", "Shift+ArrowRight", "ArrowUp"]:
        page.keyboard.press(key)
    expect(readout).to_have_text("<b>1.40 1.04")

    figure.locator(".noUi-handle").focus()
    for expected in ["2.30 1.53", "3.20 2.02", "4.10 2.51"]:
        page.keyboard.press("ArrowRight")
        expect(readout).to_have_text(f"<b>{expected}")
    page.keyboard.press("ArrowRight")
    expect(figure.locator(".lecturelib-error")).to_contain_text("too far")
    figure.get_by_text("Reset").click()
    expect(readout).to_have_text("<b>1.00 1.00")
    expect(figure.locator(".lecturelib-error")).to_have_count(0)

    box, touch = handles.first.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, points in [("Start", [y]), ("Move", [y - 40]), ("Move", [y - 100]), ("End", [])]:
        fingers = [{"x": x, "y": y} for y in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    notebook.until(lambda: notebook.python("probe.points[0, 1]") > 1.9)

    figure.locator(".lecturelib-backdrop").dblclick(position={"x": 700, "y": 200})
    expect(handles).to_have_count(3)
    handles.nth(1).dblclick()
    expect(handles).to_have_count(2)

    figure.locator(".fa-play").click()
    expect(figure.locator(".lecturelib-error")).to_contain_text("too far")
    assert (False in notebook.python("list(threads)")) == (subshells != "disabled")

    notebook.command("docmanager:save")
    page.reload()
    notebook.wait_for_kernel()
    notebook.figure(0).get_by_text("Reset").click()
    expect(readout).to_have_text("<b>1.00 1.00")
