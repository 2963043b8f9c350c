"""`lecturelib exam` and `lecturelib quiz`, read back as a PDF viewer and a platform would."""

import base64
import html
import re
import shlex
import zipfile
from xml.etree import ElementTree

import pypdfium2
import pytest

from lecturelib import COURSE, problems
from lecturetools.command import main
from lecturetools.printing import selection, typesetting

pytestmark = pytest.mark.tools
TITLE = 'Test #1: $x$ *a* <b> & "c" / #panic("no")'


def text_of(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return " ".join(" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf)


@pytest.mark.journey
def test_an_exam_is_private_is_never_overwritten_and_can_be_made_again(tmp_path, capsys):
    def exam(name, *options):
        return main(["exam", str(tmp_path / name), *options])

    # With some seeds, the versions of a question have the same text and different pictures.
    seed = "0123456789abcdef"
    assert exam("one", "--lessons", "1-8", "--versions", "2", "--title", TITLE, "--seed", seed) == 0
    a, b, scheme = (
        text_of(tmp_path / "one" / f"{x}.pdf") for x in ["paper-A", "paper-B", "mark-scheme-B"]
    )
    assert TITLE in a and seed not in a + b and "Answer." not in a and scheme.count("Answer.") == 10
    marks = [re.findall(r"Question \d+ \[(\d+) marks?\]", paper) for paper in (a, b)]
    assert marks[0] == marks[1] and f" {sum(map(int, marks[0]))} marks" in a and len(marks[0]) == 10
    assert not set(re.split(r"Question \d+", a)[2:]) & set(re.split(r"Question \d+", b))
    assert len({name[:2] for name in re.findall(r"\((\d\d\.\w+)\)", scheme)}) == 8

    before = {path: path.read_bytes() for path in (tmp_path / "one").iterdir()}
    assert exam("one") == 1 and "never overwritten" in capsys.readouterr().err
    assert before == {path: path.read_bytes() for path in (tmp_path / "one").iterdir()}
    typed = scheme[scheme.index("--kinds") :].rpartition(" Mark scheme B")[0]
    assert exam("two", *shlex.split(typed)) == 0 and text_of(tmp_path / "two" / "paper-B.pdf") == b

    seeds = set()
    for name in ("new", "newer"):
        assert exam(name, "--lessons", "1-8") == 0
        seed = re.search(r"seed=(\w{16})", text_of(tmp_path / name / "mark-scheme-A.pdf"))[1]
        assert seed not in text_of(tmp_path / name / "paper-A.pdf")
        seeds.add(seed)
    assert len(seeds) == 2
    assert exam("again", "--lessons", "1-8", "--seed", seed) == 0
    assert len({text_of(tmp_path / name / "paper-A.pdf") for name in ("newer", "again")}) == 1


def test_versions_that_differ_only_in_their_pictures_are_different():
    sketches = [problem.sketch.address for problem in drawn("01.impossible")]
    assert len(set(sketches)) == 3


def test_every_kind_can_be_printed(tmp_path):
    assert main(["exam", str(tmp_path), "--questions", str(len(problems.names())), "--seed=s"]) == 0
    scheme = text_of(tmp_path / "mark-scheme-A.pdf")
    assert (
        "\\" not in scheme
        and "$" not in scheme
        and scheme.count("Answer.") == len(problems.names())
    )


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--lessons", "8-1"], "backwards"),
        (["--lessons", "0-3"], "lesson 0 has no problems"),
        (["--lessons", "two"], "lesson two has no problems"),
        (["--kinds", "sketch"], "not a kind"),
        (["--lessons", "1", "--kinds", "02.midpoint"], "not in the lessons"),
        (["--lessons", "9", "--questions", "50"], "from 1 to 3"),
        (["--versions", "1000000"], "1 to 12 versions"),
        (["--title", "a\nb"], "one line"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(options, said, tmp_path, capsys):
    assert main(["exam", str(tmp_path / "exam"), *options]) == 1
    assert said in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_without_the_extra_it_says_what_to_install(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(typesetting, "find_spec", lambda name: None)
    assert main(["exam", str(tmp_path)]) == 1 and "pip install" in capsys.readouterr().err


def drawn(name):
    return selection.versions(name, 3, selection.Wanted(COURSE, seed="s"))


def quiz(path):
    options = ["--lessons", "1-3,23", "--versions", "3", "--seed", "s", "--title", TITLE]
    return main(["quiz", str(path), *options])


def test_moodle_gets_a_category_for_each_kind_and_the_right_numbers(tmp_path, capsys):
    assert quiz(tmp_path / "q.xml") == 0 and quiz(tmp_path / "q.xml") == 1
    left_out = re.search("left out: (.*)", capsys.readouterr().out)[1].split(", ")
    assert {"01.weights", "02.directions", "23.product"} <= set(left_out)
    questions = ElementTree.parse(tmp_path / "q.xml").getroot()
    assert len(questions) == 4 * (len(problems.names("01", "02", "03", "23")) - len(left_out))
    for category, *versions in zip(*[iter(questions)] * 4):
        _, _, title, kind = re.split("(?<!/)/(?!/)", category.findtext("category/text"))
        assert title.replace("//", "/") == TITLE
        for question, problem in zip(versions, drawn(kind.split()[0]), strict=True):
            text = question.findtext("questiontext/text")
            numbers = re.findall(r"\{1:NUMERICAL:=(-?\d+\.?\d*):0.001\}", text)
            letters = re.findall(r"\{1:MULTICHOICE:[A-H~]*=([A-H])[A-H~]*\}", text)
            assert len(numbers + letters) == len(re.findall(r"\{\d*:", text))
            for name, part in problem.parts.items():
                typed = letters or [numbers.pop(0) for _ in range(part.value.size)]
                assert problem.check(name, ", ".join(typed))
            for place in (question.find("questiontext"), question.find("generalfeedback")):
                files = {
                    file.get("name"): base64.b64decode(file.text) for file in place.iter("file")
                }
                assert set(re.findall('src="@@PLUGINFILE@@/(.*?)"', place.findtext("text"))) == set(
                    files
                )
                assert all(
                    ElementTree.fromstring(svg).tag.endswith("svg") for svg in files.values()
                )
            assert "Step 1" in question.findtext("generalfeedback/text")


def test_canvas_gets_a_group_for_each_kind_and_the_right_answers(tmp_path):
    assert quiz(tmp_path / "q.zip") == 0
    with zipfile.ZipFile(tmp_path / "q.zip") as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        listed = [file.get("href") for file in manifest.iterfind(".//{*}file")]
        assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
        source = archive.read(listed[0]).decode()
    assert (
        set(re.findall(r'FILEBASE%24/([^"]+)', html.unescape(source))) == set(listed[1:]) != set()
    )
    [assessment] = ElementTree.fromstring(source)
    names = {kind.title: name for name, kind in problems.bank.kinds().items()}
    groups = assessment.findall("{*}section/{*}section")
    assert assessment.get("title") == TITLE and len(groups) > 10
    for group in groups:
        assert group.findtext(".//{*}selection_number") == "1"
        for item, problem in zip(
            group.findall("{*}item"), drawn(names[group.get("title")]), strict=True
        ):
            part, right = list(problem.parts.values())[-1], item.findtext(".//{*}varequal")
            if isinstance(part, problems.Choice):
                [option] = item.findall(f".//{{*}}response_label[@ident='{right}']")
                assert f"({part.answer})" in option.findtext(".//{*}mattext")
            else:
                low, high = (float(item.findtext(f".//{{*}}{x}")) for x in ("vargte", "varlte"))
                assert low < part.value.round(3).sum() < high < low + 0.011
            assert "Step 1" in item.findtext("{*}itemfeedback//{*}mattext")
