"""Every lesson, run in JupyterLab and stepped through as a deck on a small projector."""

import pytest
from lab import Notebook, browser, server
from running import LESSONS

from lecturelib.course import lessons
from lecturelib.gl.context import FEATURES

pytestmark = [pytest.mark.browser, pytest.mark.gl(*FEATURES)]

ON_SCREEN = """() => [...document.querySelectorAll(".jp-Notebook .jp-Cell")]
    .map((cell, index) => ({ index, box: cell.getBoundingClientRect() }))
    .filter(({ box }) => box.height > 0)
    .map(({ index, box }) => [index, box.top, box.bottom])"""


def steps(notebook):
    """Yields the cells on the screen at each step, until the deck stops moving."""
    page = notebook.page
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    notebook.command("deck:start")
    page.wait_for_timeout(500)
    active = None
    while active != (
        active := page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex")
    ):
        yield page.evaluate(ON_SCREEN)
        notebook.command("deck:forward")
        page.wait_for_timeout(40)
    notebook.command("deck:stop")


@pytest.mark.parametrize("paths", [LESSONS[:8], LESSONS[8:]], ids=["first half", "second half"])
def test_decks_fit_and_show_every_cell(tmp_path, paths):
    with server(tmp_path, "--solutions") as info, browser(1280, 720) as page:
        for path in paths:
            cells = lessons.read(path).cells
            notebook = Notebook(page, info, path.name).run_all()
            figures = sum("Figure(" in cell.source for cell in cells)
            notebook.until(lambda n=figures: page.locator(".lecturelib-board svg").count() >= n)
            page.wait_for_timeout(500)
            assert not page.locator(".lecturelib-error, [data-mime-type*=stderr]").count()
            seen = set()
            for shown in steps(notebook):
                assert shown[-1][2] - shown[0][1] <= 720, (path.name, shown)
                seen |= {index for index, *_ in shown}
            kinds = [cell.metadata.slideshow.slide_type for cell in cells]
            assert seen == {k for k, kind in enumerate(kinds) if kind not in ("skip", "notes")}
            notebook.command("docmanager:save")
            page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
