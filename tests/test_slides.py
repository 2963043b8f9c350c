"""Every lesson, run in JupyterLab and presented with a clicker's keys and a mouse."""

import json

import pytest
from lab import Notebook, browser, expect, server
from running import APPENDICES, LESSONS

from lecturelib.gl.context import FEATURES
from lecturetools.lessons import files

pytestmark = [pytest.mark.browser, pytest.mark.gl(*FEATURES)]

ON_SCREEN = """(_, isCut = (cell) => !cell.querySelector(".lecturelib-output") &&
    [...cell.querySelectorAll(".cm-scroller, .jp-RenderedMarkdown, mjx-container[display]")]
        .some((x) => x.scrollWidth > x.clientWidth + 1)
) => [...document.querySelectorAll(".lecturelib-deck .jp-Cell")]
    .map((cell, index) => ({ index, cell, box: cell.getBoundingClientRect() }))
    .filter(({ cell, box }) => box.height > 0 && cell.checkVisibility({ visibilityProperty: true }))
    .map(({ index, cell, box: { left, right, top, bottom } }) =>
        ({ index, left, right, top, bottom, cut: isCut(cell),
           zoom: (right - left) / cell.offsetWidth }))"""


def present(notebook):
    notebook.page.get_by_role("button", name="Present").click()
    expect(notebook.page.locator(".lecturelib-deck")).to_be_visible()


def shown(page):
    return [cell["index"] for cell in page.evaluate(ON_SCREEN)]


def steps(page):
    """Yields the cells on the screen, and presses on, until nothing new comes."""
    last = None
    while last != (last := shown(page)):
        yield page.evaluate(ON_SCREEN)
        page.keyboard.press("PageDown")


def fit(cells, width, height):
    left, right = min(c["left"] for c in cells), max(c["right"] for c in cells)
    if any(cell["cut"] for cell in cells):
        return False
    return 0 <= left < right <= width and 0 <= cells[0]["top"] < cells[-1]["bottom"] <= height


@pytest.fixture(scope="class")
def lab(tmp_path_factory):
    """One JupyterLab for all the decks, since it is slow to start."""
    with server(tmp_path_factory.mktemp("lab"), "--solutions") as info, browser(1280, 720) as page:
        yield page, Notebook(page, info, "revision.ipynb")


@pytest.mark.decks
class TestDecks:
    @pytest.mark.parametrize("path", [*LESSONS, APPENDICES[0]], ids=lambda path: path.stem)
    def test_it_runs_and_its_slides_fit_and_show_every_cell(self, lab, path):
        page, notebook = lab
        cells = files.read(path).cells
        notebook.open(path.name).run_all().settle()
        boards = notebook.panel.locator(".lecturelib-board").count()
        errors = page.locator(".lecturelib-error, [data-mime-type*=stderr]").count()
        present(notebook)
        seen, cramped = [], {}
        for screen in steps(page):
            if not fit(screen, 1280, 720) or screen[0]["zoom"] < 0.9:
                cramped[cells[screen[0]["index"]].id] = round(screen[0]["zoom"], 2)
            seen += [cell["index"] for cell in screen if cell["index"] not in seen]
        page.keyboard.press("Escape")
        notebook.save()
        notebook.menu("File", "Close and Shut Down Notebook…")
        page.get_by_role("button", name="Ok", exact=True).click()

        assert boards >= sum("Figure(" in cell.source for cell in cells) and not errors
        assert not cramped, "these slides are too full"
        assert seen == [
            k
            for k, cell in enumerate(cells)
            if cell.metadata.slideshow.slide_type not in ("skip", "notes")
            if "Figure(" in cell.source or not cell.metadata.get("jupyter", {}).get("source_hidden")
        ]


def test_giving_a_lesson(tmp_path):
    size = (1920, 1080)  # the test of every deck uses a small screen
    path = tmp_path / "course" / LESSONS[7].name

    def save():
        notebook.save()
        return json.loads(path.read_bytes())

    with server(tmp_path, "--solutions") as info, browser(*size) as page:
        notebook = Notebook(page, info, path.name).run_all().settle()
        before = save()
        present(notebook)
        for screen in steps(page):
            for figure in page.locator(
                ".lecturelib-on-slide:not(.lecturelib-to-come) .lecturelib-board"
            ).all():
                assert figure.bounding_box()["width"] > 0.6 * size[0]
                notebook.drag(figure.locator(".lecturelib-turner"), 70, 10, {"x": 20, "y": 20})
                for node in [
                    *figure.locator(".lecturelib-handle").all()[:1],
                    *figure.get_by_role("slider").all()[:1],
                ]:
                    notebook.drag(node, 25, -10)
                for play in figure.get_by_label("Play").all():
                    play.click()
                    expect(figure.get_by_label("Pause")).to_be_visible()
            for key in "xddam":  # which outside the deck would cut, delete, add and change cells
                page.keyboard.press(key)
            assert shown(page) == [cell["index"] for cell in screen] and fit(
                page.evaluate(ON_SCREEN), *size
            )
            assert screen[0]["right"] - screen[0]["left"] > 0.85 * size[0]
        summary = len(before["cells"]) - 2  # Further reading is not a slide
        assert shown(page)[-1] == summary
        page.keyboard.press("PageUp")
        assert shown(page)[-1] < summary
        page.keyboard.press("Home")
        assert shown(page) == [0]
        notebook.cells.first.locator("p").first.dblclick()
        page.keyboard.press("Alt+Enter")
        code = page.locator(".lecturelib-on-slide .jp-Cell-inputWrapper")
        for key, is_open in [("Enter", True), ("Escape", False)]:
            page.keyboard.press(key)
            notebook.until(lambda wanted=is_open: (code.bounding_box()["height"] > 0) == wanted)
        assert save() == before

        for key in ["End", *["PageUp"] * 9]:
            page.keyboard.press(key)
        place = shown(page)[-1]
        page.keyboard.press("Escape")
        expect(page.locator(".lecturelib-deck")).to_have_count(0)
        expect(notebook.cells.nth(place)).to_be_in_viewport()
        present(notebook)
        page.reload()  # as if the browser had been closed, and started again
        notebook.wait_for_kernel()
        notebook.menu("File", "Save Notebook")
        expect(page.locator(".lecturelib-deck")).to_have_count(0)


def test_an_answer_is_folded_for_a_reader_and_comes_by_itself_in_the_deck(tmp_path):
    with server(tmp_path) as info, browser(1280, 720) as page:
        notebook = Notebook(page, info, LESSONS[0].name)
        answer, ask = (
            page.locator("details", has_text="Show the answer").locator(part).first
            for part in ("p", "summary")
        )
        hint = page.locator("details", has_text="Hint").locator("p").first
        ask.scroll_into_view_if_needed()
        expect(answer).to_be_hidden()
        present(notebook)
        visible = [(answer.is_visible(), hint.is_visible()) for _ in steps(page)]
        assert (True, False) in visible and not any(shown for _, shown in visible)
        page.keyboard.press("Escape")
        ask.click()
        expect(answer).to_be_visible()


def test_no_script_is_kept_past_an_upgrade_and_play_works_in_an_old_safari(tmp_path):
    with server(tmp_path) as info, browser() as page:
        caching = []
        page.on("response", lambda response: caching.append((response.url, response.headers)))
        page.add_init_script("delete Element.prototype.checkVisibility")  # new in Safari 17.4
        notebook = Notebook(page, info, LESSONS[2].name).run_all().settle()
        ours = [headers["cache-control"] for url, headers in caching if "/lecturelib/" in url]
        assert len(ours) >= 6 and set(ours) == {"no-cache"}
        figure = notebook.figure(0)
        number = figure.get_by_role("textbox").first
        before = number.input_value()
        figure.get_by_label("Play").first.click()
        expect(number).not_to_have_value(before)


def test_a_clickers_arrows_pass_a_menu_that_the_mouse_has_used(tmp_path):
    figure = "from lecturelib.figures import *\nFigure(Line, [[0, 0, 0], [1, 2, 3], [4, 1, 1]])"
    with server(tmp_path) as info, browser() as page:
        notebook = Notebook.of(page, info, tmp_path, figure).run_all().settle()
        present(notebook)
        menu = page.get_by_label("Point", exact=True)
        menu.click()
        for key in ("ArrowDown", "Enter", "ArrowRight"):
            page.keyboard.press(key)
        notebook.until(lambda: notebook.python("_.handles.selected") == 1)
        page.wait_for_timeout(300)
        assert menu.evaluate("menu => menu.selectedIndex") == 1
