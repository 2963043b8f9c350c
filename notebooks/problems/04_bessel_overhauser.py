"""Pen-and-paper problems for "Bessel-Overhauser splines"."""

from fractions import Fraction

import numpy as np

from lecturelib.geometry.vectors import turn
from lecturelib.problems import Chance, Formula, Problem, Value, kind
from lecturelib.problems.writing import given, listed, tex, worked


@kind("compute")
def bessel(draw: Chance) -> Problem:
    """A Bessel tangent."""
    h = np.array([Fraction(x) for x in draw.shuffled([1, 2, 3])[:2]])
    chords, start = draw.points(2, -3, 4), draw.numbers(2, 0, 3)
    draw.require(turn(*chords) != 0)
    p = np.array([start, start + h[0] * chords[0], start + h @ chords])
    weights = h[::-1] / sum(h)
    mistakes = {"Weight each chord by the *other* chord's duration.": weights[::-1] @ chords}
    return Problem(
        f"A Bessel-Overhauser spline passes through {listed('p', p)} at the times "
        f"{listed('u', [0, h[0], sum(h)])}. Find its velocity at $p_1$.",
        "Average the two chords' velocities. The chord that takes less time has more weight.",
        {"v_1": Value(weights @ chords, mistakes)},
        [
            (
                f"The durations are {listed('h', h)}. So the chords' average velocities are "
                f"${tex(chords[0])}$ and ${tex(chords[1])}$.",
                2,
            ),
            (f"Weight each by the other's duration.{worked('v_1', weights, chords)}", 2),
        ],
    )


@kind("compute")
def handles(draw: Chance) -> Problem:
    """Handles on non-uniform knots."""
    p, v = draw.numbers(2), 3 * draw.points(1, -2, 2)[0]
    before, after = draw.shuffled([1, 2, 3, 4])[:2]
    draw.require(any(v))
    own = "Each handle uses the duration of its own piece."
    return Problem(
        f"A cubic spline passes through {given('p', p)} with the velocity {given('v', v)}. The "
        f"piece before that point takes the time {given('a', before)}, and the piece after it "
        "takes "
        f"{given('b', after)}. Find the control points on both sides of $p$.",
        "A handle is the velocity, times a third of its piece's duration.",
        {
            "p^-": Value(p - before * v / 3, {own: p - after * v / 3}),
            "p^+": Value(p + after * v / 3, {own: p + before * v / 3}),
        },
        [
            (f"Go back by $av/3$.{worked('p^-', [1, Fraction(-before, 3)], [p, v])}", 1),
            (f"Go forward by $bv/3$.{worked('p^+', [1, Fraction(after, 3)], [p, v])}", 1),
        ],
    )


@kind("compute")
def knots(draw: Chance) -> Problem:
    """Chord-length knots."""
    sides = draw.shuffled([(3, 4, 5), (6, 8, 10), (5, 12, 13), (0, 2, 2), (0, 7, 7)])[:3]
    steps = [[draw.choice([-1, 1]) * x for x in draw.shuffled(side[:2])] for side in sides]
    p, lengths = np.cumsum([[0, 0], *steps], axis=0).tolist(), [side[2] for side in sides]
    t = np.cumsum(lengths).tolist()
    return Problem(
        f"A spline passes through {listed('p', p)}. Its first knot is 0. Find its other three "
        "knots, for the chord-length parameterisation.",
        "Each piece takes as long as the distance between its two points.",
        {"(u_1, u_2, u_3)": Value(t, {"Those are the durations. Add them up.": lengths})},
        [
            (f"By Pythagoras' theorem, the chords have the lengths ${tex(lengths)}$.", 2),
            (f"The knots are the running sums, ${tex(t)}$.", 1),
        ],
    )


@kind("derive")
def tangent_weights(draw: Chance) -> Problem:
    """A formula for a Bessel tangent."""
    a, b = (Fraction(x) for x in draw.shuffled(range(1, 8))[:2])
    first, second = b / (a + b) / a, a / (a + b) / b
    swapped = np.array([-1, 0, 1]) / (a + b)
    mistakes = {"Weight each chord by the *other* chord's duration.": swapped}
    v = Formula([-first, first - second, second], ["p_0", "p_1", "p_2"], mistakes)
    return Problem(
        "A parabola passes through $p_0$, $p_1$ and $p_2$ at the times "
        f"{listed('u', [0, a, a + b])}. "
        "Write its velocity at $p_1$ as a weighted sum of the three points.",
        "This is the Bessel tangent. Its three weights must add up to 0.",
        {"v_1": v},
        [
            (f"The chords' velocities are $(p_1 - p_0)/{a}$ and $(p_2 - p_1)/{b}$.", 1),
            (f"Their weights are ${tex(b / (a + b))}$ and ${tex(a / (a + b))}$.", 1),
            (f"Collect the terms, to get {v.shown}.", 1),
        ],
    )
