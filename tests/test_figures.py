import io
import json

import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances
from matplotlib.colors import to_rgb
from matplotlib.image import imread
from numpy.testing import assert_allclose, assert_array_equal

from lecturelib import models
from lecturelib.figures import Dots, Figure, Graph, Line, Readout, Slider, Surface, theme
from lecturelib.geometry import patch

POINTS = [[0, 0], [1, 3], [5, 3], [7, 0]]


def move(figure, index, right, down):
    x, y = figure.frame.handles[index]["at"]
    figure.act({"type": "move", "index": index, "to": [x + right, y + down]})


def pixels_of(figure, colour):
    image = imread(io.BytesIO(figure.png()))[..., :3]
    return (np.abs(image - to_rgb(theme.light(colour))).max(axis=-1) < 0.02).sum()


def test_drag_slide_and_reset():
    def scene(points, u):
        return [Line(points), Readout(f"{points[1, 0]:g} {u}")]

    figure = Figure(scene, POINTS, view=((0, 8.6), (0, 3.8)), u=Slider(0, 1, 0.5))
    move(figure, 1, 50, 100)
    figure.controls["u"].value = 0.25
    assert figure.points[1].tolist() == [1.5, 2]
    assert figure.frame.captions == [[["1.5 0.25"]]]
    figure.reset()
    assert figure.frame.captions == [[["1 0.5"]]]


def test_points_stay_in_view_and_belong_to_the_figure():
    given = np.array(POINTS, float)
    figure = Figure(Line, given)
    move(figure, 0, -1e4, 1e4)
    assert (figure.points[0] > figure.view[:, 0]).all()
    assert_array_equal(given, POINTS)
    figure.points = given * 100
    assert figure.view[0, 1] > 700


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (lambda points: 1 / 0, "ZeroDivisionError"),
        (lambda points: Line(points * np.nan), "NaN"),
        (lambda points: Line(points, "mauve"), "role must be"),
        (lambda points: Line(points[:, :1]), "must be 2D"),
        (lambda points: points, "marks"),
        (lambda points: None, "marks"),
    ],
)
@pytest.mark.parametrize("start", [0, 1])
def test_an_exception_shows_and_the_figure_recovers(bad, message, start):
    figure = Figure(lambda p, on: bad(p) if on else Line(p), POINTS, on=bool(start))
    figure.controls["on"].value = True
    assert message in json.loads(figure.widget.children[0].children[0].drawing)["notice"]
    assert len(figure.frame.handles) == 4
    figure.controls["on"].value = False
    assert figure.error is None and pixels_of(figure, "blue") > 500


def test_the_still_travels_with_the_widget():
    bundle, _ = Figure(Line, POINTS)._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= set(bundle)


def test_a_figure_of_graphs_alone():
    figure = Figure(lambda: Graph(Line([[0, k], [1, 1]]) for k in range(2)))
    assert figure.error is None and pixels_of(figure, "blue") > 500


def test_labels_of_coincident_points_do_not_overlap():
    figure = Figure(Dots, [[1, 1]] * 4)
    centres = np.array([shape["at"] for shape in figure.frame.picture if shape["kind"] == "text"])
    apart = np.abs(centres[:, None] - centres).max(axis=-1) + 99 * np.eye(4)
    assert apart.min() >= theme.FONT_SIZE


def test_adding_and_removing_points():
    figure = Figure(Line, POINTS, view=((0, 8.6), (0, 3.8)), editable=True)
    figure.act({"type": "add", "to": [300, 30]})
    assert figure.points[2].tolist() == [3, 3.5]
    for _ in range(9):
        figure.act({"type": "remove", "index": 0})
    assert figure.points.tolist() == POINTS[2:]


def test_keep_enforces_a_constraint():
    def mirror(points, index):
        points[1 - (index or 0)] = -points[index or 0]
        return points

    figure = Figure(Line, [[1, 1], [-1, -1]], keep=mirror)
    move(figure, 1, 30, -10)
    assert figure.points[1, 0] > -1
    assert_array_equal(figure.points[0], -figure.points[1])


def test_in_space_a_drag_follows_the_pointer_and_makes_no_widgets(rng):
    figure = Figure(lambda net: [Surface(net, wire=True), Line(net)], rng.normal(size=(4, 4, 3)))
    count = len(_instances)
    figure.act({"type": "orbit", "by": [120, -40, -50]})
    start, depth = figure.frame.handles[5]["at"], figure.view.depth(figure.points[1, 1])
    move(figure, 5, 25, -15)
    assert_allclose(figure.frame.handles[5]["at"], np.add(start, [25, -15]), atol=1)
    assert figure.view.depth(figure.points[1, 1]) == pytest.approx(depth, abs=0.01)
    assert len(_instances) == count and pixels_of(figure, "blue") > 500


@pytest.mark.parametrize("colour", ["ink", "grey", "blue", "red", "green", "purple"])
@pytest.mark.parametrize("page", [0, 1])
def test_contrast_meets_wcag_for_graphics(colour, page):
    def luminance(name):
        rgb = np.array(to_rgb(theme.COLOURS[name][page]))
        linear = np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    darker, lighter = sorted([luminance(colour), luminance("paper")])
    assert lighter / darker >= 3


def test_a_pole_makes_no_spike_in_the_still():
    figure = Figure(
        lambda: Surface(patch.grid(models.teapot()[20:24], *[np.linspace(0, 1, 9)] * 2), wire=True)
    )
    assert (imread(io.BytesIO(figure.png()))[:40, :200, :3] == 1).all()
