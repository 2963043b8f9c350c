import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lecturelib import models
from lecturelib.geometry import patch

NETS = np.arange(96).reshape(2, 4, 4, 3) / 4 - 7


def rows(array, width, separator=" "):
    return "".join(
        separator.join(f"{x:g}" for x in row) + "\n" for row in np.reshape(array, (-1, width))
    )


def indexed(base):
    indices, points = np.arange(32)[::-1] + base, NETS.reshape(-1, 3)[::-1]
    return f"2\n{rows(indices, 16, ', ')}32\n{rows(points, 3, ',')}"


BEZ = "2\n" + rows(NETS, 12)
BPT = "2\n" + "".join("3 3\n" + rows(net, 3) for net in NETS)
FORMATS = [
    BEZ,
    BPT,
    "2\n" + "".join("4 4\n" + rows(net, 12) for net in NETS),
    indexed(0),
    indexed(1),
]


def read(tmp_path, content):
    path = tmp_path / "model.any"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return models.read(path)


@pytest.mark.parametrize("text", FORMATS, ids=["bez", "bpt", "orders", "from 0", "from 1"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.rstrip(),
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " "),
        lambda text: text.replace("\n", " ").replace(" ", "\n", 1),
        lambda text: text.replace(",", " ").replace(".", ","),
        lambda text: text.replace(",", ";").replace(" ", ";").replace(".", ","),
        lambda text: text.replace(",", " ").replace(".", ",").replace("\n", "\t"),
        lambda text: "\n\n" + text.replace(" ", "\t").replace("\n", "  \n\n"),
        lambda text: ("# Bézier 1 2\n" + text.replace("\n", " // 3\n")).encode("latin-1"),
    ],
)
def test_files_as_people_save_them(tmp_path, text, saved):
    assert_array_equal(read(tmp_path, saved(text)), NETS)


def test_lower_degrees_are_raised(tmp_path):
    small = NETS[0, :2, :3] ** 2
    [net] = read(tmp_path, "1\n1 2\n" + rows(small, 3))
    assert_allclose(patch.evaluate(net, 0.3, 0.8), patch.evaluate(small, 0.3, 0.8))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1: the file is empty"),
        ("# nothing\n3\n", "line 2: the count is 3, but no patches"),
        ("<<<<<<< HEAD\n" + BEZ, "line 1: expected a number, but found '<<<<<<<'"),
        ("8" + BEZ[1:], "line 1: the count is 8, but the file holds 2"),
        ("1" + BPT[1:], "line 1: the count is 1, but the file holds 2"),
        (BEZ[2:], "line 1: expected the number of patches"),
        (BEZ.replace("-4 ", "nan "), "line 3: expected a number"),
        (BEZ.replace("-4 ", "1e999 "), "line 3: expected a number"),
        (BEZ.replace("-4 ", ""), "line 3: expected points of 3"),
        (BEZ + "1 2 3", "line 10: the file ends 1 points into"),
        (BEZ.replace(".", ",").replace(" ", ","), "decimal commas"),
        (" ".join(BPT.split()[:-1]), "line 1: .* the 99 numbers after it fit no format"),
        (BEZ.encode("utf-16"), "UTF-8"),
        (BPT.replace("-7 -6.75 -6.5\n", ""), "line 2: this patch needs 16 points, but has 15"),
        ("1\n3 3\n" + rows(NETS[0, :3, :3], 3), "needs 16 points, but has 9"),
        ("1\n5 5\n" + "0 0 0\n" * 36, "degree 5"),
        (indexed(0).replace("31,", "32,"), "line 2: index 32"),
        (indexed(1).replace("32, 31", "31, 31"), "from 0 or from 1"),
        (indexed(1).replace("\n32\n", "\n33\n"), "line 4: the count is 33, but 32 points"),
    ],
)
def test_refused_with_the_line_and_the_cause(tmp_path, content, message):
    with pytest.raises(ValueError, match=f"model.any, .*{message}"):
        read(tmp_path, content)


@pytest.mark.parametrize("text", FORMATS, ids=range(5))
def test_damaged_files_give_nets_or_a_message(tmp_path, rng, text):
    scraps = ["", "\n", " ", "0", "-", ".", "e", "9" * 30, "#", "\0", "1e80", ","]
    for _ in range(200):
        start = rng.integers(len(text))
        damaged = (
            text[:start] + rng.choice(scraps) + text[start + rng.choice([0, 1, 5, 60, 9999]) :]
        )
        try:
            nets = read(tmp_path, damaged)
        except ValueError as error:
            assert "model.any, line" in str(error)
        else:
            assert nets.shape == NETS.shape and np.isfinite(nets).all()


def test_the_teapot():
    points = models.teapot().reshape(512, 3)
    assert_array_equal([points.min(axis=0), points.max(axis=0)], [[-3, -2, 0], [3.525, 2, 3.15]])
