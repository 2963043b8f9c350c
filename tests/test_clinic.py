from pathlib import Path

import pytest

from lecturelib import clinic
from lecturelib.clinic import FORMULAS, diagnose, sheet


@pytest.mark.parametrize("name", FORMULAS)
def test_every_formula_on_the_sheet_is_proved(name):
    right = FORMULAS[name].right
    for side in right.split(" = "):
        assert diagnose(side, name)
        assert diagnose(f"2({side})", name).verdict.status == "refuted"


def test_the_sheet_is_up_to_date():
    page = Path(__file__).parent.parent / "docs" / "formulas.md"
    assert page.read_text("utf-8") == sheet.markdown(), "run `make docs`"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("9*(p11 - p01 - p10 + p00)", "q_uv(0,0)"),
        ("q_uv(0,0) = 9 [p_11 − p_{0,1} – p[1][0] + p[0, 0]].", "q_uv(0,0)"),
        ("3(P₁ − P₀)", "q'(0)"),
        (r"$3\big(\mathbf{p}_1 - \vec p_0\big)$", "q'(0)"),
        ("3t²(1−t)", "B_2(u)"),
        ("-3u**3 + 3u^2", "B_2(u)"),
        (r"\binom{3}{1} u (1-u)^{2}", "B_1(u)"),
        ("1/8 p0 + 3/8(p1 + p2) + 0.125*p3", "q(1/2)"),
        ("½(s0 + s1)", "q(1/2)"),
        (r"\sum_{i=0}^3 B_i(t) p_i", "q(u)"),
        (r"\sum_i 3B_i(u)(p_{i1} - p_{i0})", "q_v(u,0)"),
        ("3 Σ_j B_j(v) (p_3j - p_2j)", "q_u(1,v)"),
        ("(p_i+1 - p_i-1)/2", "L_i (Catmull-Rom)"),
        ("p_i+1/6(p[i+1] - p[i-1])", "p_i^+ (Catmull-Rom)"),
        ("(h_i-1*v_i+1/2 + h_i*v_i-1/2)/(h_i-1 + h_i)", "v_i (Bessel)"),
        (r"\frac{h_{i-1}v_{i+\frac12} + h_i v_{i-\frac{1}{2}}}{u_{i+1} - u_{i-1}}", "v_i (Bessel)"),
    ],
)
def test_formulas_as_people_type_them(text, name):
    assert diagnose(text, name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "stops"),
        ("3(p1 - p0", "never closed"),
        ("3 p1 - p0)", "no opening"),
        ("3(p1 - * p0)", "missing before *"),
        ("3(p7 - p0)", "p_7 is unknown"),
        ("p1/2u", "brackets"),
        ("3 4", "operator"),
        ("p1/(u - u)", "zero"),
        ("0^-1", "zero"),
        ("9^9^9", "power"),
        ("((9^16)^16)^16", "too large"),
        ("(p0+p1+p2+p3+u+1)^16", "too large"),
        ("(" * 200 + "u" + ")" * 200, "nested"),
        ("u+" * 400, "limit"),
        ("__import__('os')", "cannot be read"),
    ],
)
def test_a_mistake_gets_a_message(text, message):
    assert message in diagnose(text, "q'(0)").problem


def test_random_text_never_raises(rng):
    scraps = [
        *"()+-*/^{}=_ u3.0²[",
        "p1",
        "p_0",
        r"\frac",
        r"\sum_i",
        "p_i",
        "s_1",
        "1/2",
        "B_1(u)",
    ]
    read = 0
    for _ in range(1500):
        result = diagnose("".join(rng.choice(scraps, rng.integers(1, 7))), "q'(u)")
        assert result._repr_markdown_()
        read += result.verdict is not None
    assert read > 50


def test_the_box_answers_with_the_difference_and_the_right_form():
    box = clinic.Box(name="q_uv(0,0)")
    box.text.value = "9*(p11 - p01 - p10 - p00)"
    shown = box.widget.children[-1].outputs[0]["data"]["text/markdown"]
    assert (
        "- 18 p_{00}" in shown and "$p_{00} = 1$" in shown and FORMULAS["q_uv(0,0)"].right in shown
    )
