"""`lecturelib book`, read back with PDFium."""

import ctypes
import re
import shutil

import pypdfium2
import pytest
from classroom import fails, notebook_of, run, save
from nbformat.v4 import new_code_cell, new_markdown_cell
from pypdfium2 import raw
from running import LESSONS, NOTEBOOKS

from lecturelib import COURSE, problems
from lecturetools.lessons import files
from lecturetools.printing import book
from lecturetools.publishing.chapters import Chapter

pytestmark = pytest.mark.tools


def pages_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def page_with(pages, text):
    return next(index for index, page in enumerate(pages) if text in page)


def linked_pages(path, index):
    with pypdfium2.PdfDocument(path) as document:
        page, position, link = document[index], ctypes.c_int(0), raw.FPDF_LINK()
        while raw.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
            if destination := raw.FPDFLink_GetDest(document, link):
                yield raw.FPDFDest_GetDestPageIndex(document, destination)


@pytest.mark.gl
def test_a_selection_of_lessons(tmp_path):
    for path in (LESSONS[1], LESSONS[2], COURSE / "glossary.ipynb"):
        save(path.read_text("utf-8"), tmp_path / "teaching" / path.name)
    shutil.copy(COURSE / "revision.ipynb", tmp_path / "teaching")
    run("book", path := tmp_path / "new" / "book.pdf", "--from", tmp_path / "teaching")
    pages = pages_of(path)
    text = " ".join(pages)
    for part in ("Figure 2.1.", "(2.1)", "Worked example 2.1", "def at_constant_speed", "Proved"):
        assert part in text
    for part in ("Figure(", "yield", "YOUR", "NotImplemented", "Revision", "$", "Speaker"):
        assert part not in text
    assert "6 * (p[0] - 2 * p[1] + p[2])" not in text and "one third and two thirds" not in text
    assert re.search("Answers to the problems.*Glossary.*Bibliography.*Index", pages[2])

    front = page_with(pages, "Index") + 1  # the pages before page 1
    for number, name in enumerate(problems.names("02"), 1):
        title = problems.draw(name, "book").title
        question, answer = (k for k, page in enumerate(pages) if f"2.{number}. {title}" in page)
        assert f"Answer on page {answer + 1 - front}" in pages[question]
        assert answer in list(linked_pages(path, question))
    numbers = re.search(r"hodograph, (\d+)", " ".join(pages[-2:]))
    assert "hodograph" in pages[front + int(numbers[1]) - 1]
    with pypdfium2.PdfDocument(path) as document:  # the figures are drawings, and not images
        objects = document[page_with(pages, "Figure 2.1.")].get_objects()
        assert raw.FPDF_PAGEOBJ_IMAGE not in {each.type for each in objects}


def test_the_text_of_every_notebook_can_be_typeset():
    chapters = [Chapter(path, files.read(path), {}) for path in NOTEBOOKS]
    for chapter in chapters:
        chapter.notebook.cells = [c for c in chapter.notebook.cells if c.cell_type == "markdown"]
    pages = pages_of(book.pdf(chapters))
    assert not re.findall(r".{20}(?:\\[a-z]+|\$|\*\*[A-Z]).{20}", " ".join(pages))
    assert "we call 1/|𝜅| the radius" in " ".join(pages)


def test_a_lecturers_text_stays_text_and_only_a_tagged_figure_shows_the_solution(tmp_path):
    awkward = '#read("secret") @home <x> _a ] \\ // not a comment'
    figure = "Figure(lambda: [Readout(f'picture {} is {{f()}}')], alt='#panic() *a*')"
    cells = [
        new_markdown_cell("# Week #1 & more\n\n## Twice\n\n`#x` #panic() @home ![lost](a.png)"),
        new_markdown_cell("## Twice\n\n[Gone](gone.ipynb) `$ #h(0em) $` or #h(0em) costs \\$5"),
        f"from lecturelib.figures import Figure, Readout\nprint({awkward!r})",
        "def f():\n    ### BEGIN SOLUTION\n    return 40 + 2\n    ### END SOLUTION",
        new_code_cell(figure.format("one"), metadata={"tags": ["show-solved"]}),
        figure.format("two"),
    ]
    save(notebook_of(*cells), tmp_path / "teaching" / "a.ipynb")
    run("book", tmp_path / "book.pdf", "--from", tmp_path / "teaching")
    text = " ".join(pages_of(tmp_path / "book.pdf"))
    for part in (awkward, "Week #1 & more", "#panic() @home lost", "Gone", "picture one is 42"):
        assert part in text
    assert "$ #h(0em) $ or #h(0em) costs $5" in text
    assert "picture two" not in text and "40 + 2" not in text


def test_a_failure_keeps_the_earlier_book(tmp_path, capsys):
    save(notebook_of("1 / 0"), tmp_path / "teaching" / "a.ipynb")
    save("earlier", path := tmp_path / "book.pdf")
    assert "ZeroDivisionError" in fails(capsys, "book", path, "--from", tmp_path / "teaching")
    assert path.read_text() == "earlier"
    assert "must end in .pdf" in fails(capsys, "book", tmp_path / "teaching" / "a.ipynb")
