"""Learning on the pages of a live site that has only some of the lessons."""

import json
import re
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import numpy as np
import pytest
import trimesh
from bs4 import BeautifulSoup
from classroom import run, save, table
from hosting import (
    PHONE,
    LiteNotebook,
    check,
    eventually,
    middle,
    pixels,
    serving,
    swipe,
    visitor,
    woken,
)
from lab import expect

from lecturelib import COURSE, problems

pytestmark = [pytest.mark.site, pytest.mark.browser, pytest.mark.gl("GLSL")]
CHOSEN = ["00_*", "02_*", "07_*", "15_*", "19_*", "22_*", "glossary*", "revision*"]
HALFWAY = "def halfway(a, b):\n    return (a + b) / 2"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("selection")
    (home / "teaching").mkdir()
    for pattern in CHOSEN:
        shutil.copy(next(COURSE.glob(pattern)), home / "teaching")
    save("%PDF", home / "site" / "book.pdf")
    run("export", home / "site", "--live", "--from", home / "teaching")
    return home / "site"


@pytest.fixture
def server(site):
    with serving(site) as running:
        yield running


def test_no_link_is_dead(site):
    pages = {x.name: BeautifulSoup(x.read_bytes(), "html.parser") for x in site.glob("*.html")}
    ids = {name: {unquote(x["id"]) for x in page(id=True)} for name, page in pages.items()}
    links = {(name, a["href"]) for name, page in pages.items() for a in page("a", href=True)}
    assert len(links) > 200 and ("index.html", "book.pdf") in links
    for name, link in links:
        if not (address := urlsplit(link)).scheme:
            target = unquote(address.path) or name
            assert (site / target).exists(), link
            assert not address.fragment or unquote(address.fragment) in ids[target], link


def test_a_stranger_with_a_phone_learns_and_finds_the_work_next_day(site, server, tmp_path):
    with visitor(tmp_path / "profile", **PHONE) as page:
        page.goto(server.url)
        page.get_by_role("searchbox").tap()
        page.keyboard.type("hodograph")
        page.locator("#found").get_by_role("link", name="The derivative is a Bézier curve").tap()
        expect(page.get_by_role("heading", name="The derivative is a")).to_be_in_viewport()
        page.get_by_role("button", name="hodograph").tap()
        expect(page.locator(":popover-open")).to_contain_text("derivative")
        page.keyboard.press("Escape")

        box = page.locator(".answer", has_text="def start_acceleration")
        expect(check(box)).to_contain_text("Not attempted")
        box.locator("textarea").fill("def start_acceleration(p):")
        page.keyboard.type("\nreturn p[0] - 2 * p[1] + p[2]")  # which it indents
        expect(check(box)).to_contain_text("Wrong")
        right = "def start_acceleration(p):\n    return 6 * (p[0] - 2 * p[1] + p[2])"
        expect(check(box, right)).to_contain_text("Right")
        page.locator(".written textarea").fill("They must be evenly spaced.")

        form = page.locator(".lecturelib-practice form")
        problem = problems.draw(form.get_attribute("data-name"), 0)
        form.get_by_role("textbox").first.fill("（0/0，1）")
        page.keyboard.press("Enter")
        expect(form.locator(".lecturelib-verdict").first).to_contain_text("division by zero")
        for name, answer in problem.answers.items():
            form.get_by_role("textbox", name=name).fill(answer)
        form.get_by_role("button", name="Check").tap()
        expect(form.locator(".lecturelib-verdict").first).to_contain_text("Right")

    with visitor(tmp_path / "profile", **PHONE) as page:
        page.goto(server.url)
        expect(page.locator(".cards .progress")).to_have_text(re.compile(r"2 of \d+ done"))
        page.get_by_role("link", name="Continue with").tap()
        expect(page.locator(".answer.right textarea")).to_have_value(right)
        form = page.locator(".lecturelib-practice form")
        expect(form.get_by_role("textbox", name=name)).to_have_value(answer)
        form.get_by_role("button", name="Another problem").tap()
        expect(form).not_to_have_attribute("data-seed", "0")
        seed = form.get_attribute("data-seed")
        page.reload()
        expect(form).to_have_attribute("data-seed", seed)
        with page.expect_download() as started:
            page.get_by_role("button", name="Download your work").tap()
        started.value.save_as(tmp_path / "class" / "ada.ipynb")
    run(
        "grade", tmp_path / "class", "--out", tmp_path / "marks", "--from", site.parent / "teaching"
    )
    [row] = table(tmp_path / "marks" / "grades.csv")
    assert (row["score"], row["status"]) == ("1", "ok")
    assert "evenly spaced." in (tmp_path / "marks" / "feedback" / "ada.html").read_text("utf-8")


def test_a_search_keeps_the_readers_place_and_says_if_it_finds_nothing(server):
    with visitor(**PHONE) as page:
        page.goto(f"{server.url}02_de_casteljau.html#Constant-speed", wait_until="networkidle")
        heading = page.get_by_role("heading", name="Constant speed")
        assert 52 < heading.bounding_box()["y"] < 100  # just under the bar
        page.touchscreen.tap(*middle(page.get_by_role("searchbox")))
        for word in ("zzzq", "voronoi", "quaternoin"):
            page.keyboard.press("Control+a")
            page.keyboard.type(word)
            expect(page.locator("#found")).to_contain_text(f"Nothing was found for “{word}”")
        page.keyboard.press("Control+a")
        page.keyboard.type("c2")
        expect(page.locator("#found mark").first).to_contain_text("C²")
        assert 52 < heading.bounding_box()["y"] < 100


def test_an_endless_loop_is_stopped_and_a_verdict_follows_the_text(server):
    with visitor() as page:
        page.goto(f"{server.url}00_start_here.html")
        first, second = page.locator(".answer:not(.written)").all()
        woken(page, 0)
        first.locator("textarea").fill(loop := "while True:\n    print(1)")
        page.keyboard.press("Shift+Enter")
        page.wait_for_timeout(1000)
        first.get_by_role("button", name="Stop").click()
        expect(first.locator(".verdict")).to_contain_text("Not checked. You stopped")
        expect(first.locator("textarea")).to_have_value(loop)
        expect(woken(page, 0).locator(".lecturelib-handle")).to_have_count(4)

        expect(check(first, f"def flip(x): return x[::-1]\n{HALFWAY}")).to_contain_text("Right")
        expect(check(second, "def backwards(p): return flip(p)")).to_contain_text("Right")
        # As in Run All, a name goes with its definition, and a later cell's name is unknown.
        expect(check(first, "halfway = lambda a, b: backwards(a)")).to_contain_text("NameError")
        expect(check(second)).to_contain_text("name 'flip' is not defined")
        expect(check(first, "def halfway(a, b)\n")).to_contain_text("SyntaxError")
        expect(check(first, "print('<b>x</b>')\n1 / 0")).to_contain_text("<b>x</b>")
        expect(page.locator(".progress")).to_have_count(0)


def test_a_failed_download_is_named_and_is_never_a_wrong_answer(server):
    with visitor() as page:
        server.withheld += ["sympy", "three.js"]
        page.goto(f"{server.url}00_start_here.html")
        box = page.locator(".answer").first
        expect(check(box, HALFWAY)).to_contain_text(re.compile("Not checked.*sympy could not be"))
        expect(page.locator("picture img").first).to_be_visible()
        server.withheld.remove("sympy")
        page.get_by_role("button", name="Try again").click()
        expect(check(box)).to_contain_text("Right")
        page.get_by_role("link", name="7. Patches").first.click()
        expect(page.locator(".stays").first).to_contain_text("could not be downloaded")


def test_python_starts_once_and_addresses_work(server):
    with visitor() as page:
        workers = []
        page.on("worker", lambda worker: workers.append(worker))
        page.goto(f"{server.url}00_start_here.html")
        woken(page, 0)
        (onward := page.locator("[rel=next]")).scroll_into_view_if_needed()
        onward.press("Enter")
        expect(page).to_have_title("2. De Casteljau's algorithm")
        assert page.url.endswith("02_de_casteljau.html") and page.evaluate("scrollY") == 0
        expect(woken(page, 0).get_by_role("slider", name="time")).to_be_visible()
        page.go_back()
        expect(page).to_have_title("0. Start here")
        expect(onward).to_be_in_viewport()
        page.go_forward()
        expect(page).to_have_title("2. De Casteljau's algorithm")
        assert len(workers) == 1
        page.reload()
        expect(woken(page, 0).get_by_role("slider", name="time")).to_be_visible()


def test_the_formula_box_revision_and_a_saved_design(server, tmp_path):
    with visitor() as page:
        page.goto(f"{server.url}15_checking_formulas.html")
        box = page.locator("[data-form='formula box']").first
        for text, said in [("9(p11 - p01 - p10 + p00)", "Proved"), ("9(p11 - p01)", "Refuted")]:
            box.get_by_label("Formula").first.fill(text)
            page.keyboard.press("Enter")
            expect(box.locator(".verdict")).to_contain_text(said)

        page.reload()
        expect(box.get_by_label("Formula").first).to_have_value(text)
        expect(box.locator(".verdict")).to_be_empty()

        page.get_by_role("link", name="Revision", exact=True).click()
        expect(page.locator(".lecturelib-lessons label")).to_have_text(["2", "7", "15", "19", "22"])

        page.get_by_role("link", name="22. Frames").click()
        vases = []
        for _ in range(2):
            with page.expect_download() as started:
                page.get_by_role("button", name="Save as a file").click()
            started.value.save_as(path := tmp_path / started.value.suggested_filename)
            vases.append(trimesh.load(path))
            figure = page.locator(".output", has=page.locator("img[alt*=vase]")).last
            before = middle(handle := figure.locator(".lecturelib-handle").nth(1))[0]
            handle.press("Shift+ArrowRight")
            eventually(page, lambda h=handle, x=before: middle(h)[0] > x + 10)
        assert vases[1].area > 1.01 * vases[0].area


def test_a_swipe_scrolls_unless_it_starts_on_a_handle_and_a_pinch_zooms(server):
    def scrolls(start):
        before = page.evaluate("scrollY")
        swipe(page, (start, [6, -60]))
        page.wait_for_timeout(200)
        return page.evaluate("scrollY") > before + 20

    def corner(node):
        box = node.bounding_box()
        return np.array([box["x"] + box["width"] - 6, box["y"] + 12])

    with visitor(**PHONE) as page:
        page.goto(f"{server.url}07_patches.html")
        teapot = woken(page, 0)
        value = teapot.get_by_role("textbox").input_value()
        assert scrolls(corner(teapot.get_by_role("slider")))
        expect(teapot.get_by_role("textbox")).to_have_value(value)
        for size in [{"width": 780, "height": 390}, PHONE["viewport"]]:
            page.set_viewport_size(size)
            page.wait_for_timeout(1000)
            assert scrolls(corner(woken(page, 1).locator("svg").first))
        assert not scrolls(middle(woken(page, 1).locator(".lecturelib-handle").last))

        form = page.locator(".lecturelib-practice form")
        page.goto(f"{server.url}02_de_casteljau.html")
        while not form.locator(".lecturelib-ring").count():
            seed = form.get_attribute("data-seed")
            form.get_by_role("button", name="Another problem").tap()
            expect(form).not_to_have_attribute("data-seed", seed)
        form.locator("svg").first.scroll_into_view_if_needed()
        assert not scrolls(middle(form.locator(".lecturelib-ring circle").first))
        expect(form.get_by_role("textbox").first).to_have_value(re.compile(r"\(\d+, [1-9]\)"))

        page.goto(f"{server.url}19_interpolation_and_fitting.html")
        paper = woken(page, page.locator(".lecturelib-printed").count() - 1)
        paper = page.locator(".output", has=page.locator(".lecturelib-pen")).first
        paper.scroll_into_view_if_needed()
        assert scrolls(middle(paper.locator("svg").first))
        paper.get_by_text("then draw").tap()
        before = pixels(paper.locator("svg").first)
        assert not scrolls(middle(paper.locator("svg").first))
        eventually(page, lambda: (pixels(paper.locator("svg").first) != before).mean() > 0.01)

        centre = middle(paper.locator("svg").first)
        swipe(page, (centre - [20, 0], [-80, 0]), (centre + [20, 0], [80, 0]))
        assert page.evaluate("visualViewport.scale") > 1.5


def test_a_dark_theme_and_printing(server):
    with visitor(color_scheme="dark") as page:
        page.goto(f"{server.url}02_de_casteljau.html")
        assert pixels(woken(page, 0)).mean() < 60
        assert pixels(page.locator(".equation").first).max() > 200
        page.emulate_media(media="print")
        expect(page.locator("picture img").first).to_be_visible()
        expect(page.get_by_text("The steady car is ahead.")).to_be_visible()
        expect(page.locator(".lecturelib-board:visible, .code:visible")).to_have_count(0)


def test_the_page_and_jupyterlite_keep_their_own_answers_and_those_of_version_0_2(server):
    """The stored file is what Chromium held after lesson 0 was answered on a site of 0.2.0."""
    stored = json.loads(
        (Path(__file__).parent / "stored" / "format2-browser.json").read_text("utf-8")
    )
    stored["origins"][0]["origin"] = server.url.removesuffix("/site/")
    with visitor() as page:
        page.context.set_storage_state(stored)
        page.goto(f"{server.url}00_start_here.html")
        other_tab = page.context.new_page()
        other_tab.goto(page.url)
        page.locator(".answer textarea").first.fill(HALFWAY)
        expect(other_tab.locator(".answer textarea").first).to_have_value(HALFWAY)
        other_tab.close()

        LiteNotebook(page, server, "00_start_here")
        old_answer = page.locator(".cm-line", has_text="0.5 * a + 0.5 * b")
        expect(old_answer).to_be_attached()
        expect(page.get_by_text("has changed since you began it")).to_be_visible()
        page.locator(".cm-line", has_text='check("00.halfway"').click()
        page.keyboard.press("Shift+Enter")
        expect(page.get_by_role("alert").filter(has_text="Run all cells")).to_be_visible()
        page.get_by_role("button", name="Run all cells first").click()
        expect(page.get_by_text("Right.")).to_be_attached()
        page.goto(f"{server.url}00_start_here.html")
        expect(page.locator(".answer textarea").first).to_have_value(HALFWAY)
