import itertools
import re

import numpy as np
import pytest

from linreg_core.classroom import demos, style
from linreg_core.classroom.demos.shapes import SHAPES


def words(demo):
    return re.findall(r">([^<>]+)</text>", demo.frames.marks)


def counting(shape):
    return 1 + np.arange(np.prod(shape)).reshape(shape)


def test_every_choice_is_drawn_as_numpy_would_answer_it_and_in_view():
    demo, outcomes = demos.shapes(), set()
    for a, operator, b in itertools.product(SHAPES, "@-", SHAPES):
        demo.set(a=a, operator=operator, b=b)
        A, B = 10 * counting(SHAPES[a]), counting(SHAPES[b])
        try:
            result = {"@": np.matmul, "-": np.subtract}[operator](A, B)
        except ValueError:
            result = np.array([], int)
            assert "is an error" in demo.readout and "ValueError" in words(demo)
        else:
            assert f"has shape {result.shape}." in demo.readout
        outcomes.add((operator, result.size > 0))
        numbers = [int(word) for word in words(demo) if word.isdigit()]
        assert numbers == [*A.flat, *B.flat, *result.flat]
        boxes = np.concatenate([line.get_xydata() for line in demo.figure.axes[0].lines])
        boxes = boxes[~np.isnan(boxes[:, 0])]
        assert ((boxes > 0) & (boxes < [style.WIDTH, style.HEIGHT])).all()
        assert np.abs(boxes[:, 0] - demo.fold * style.WIDTH).min() > 5
    assert len(outcomes) == 4


def test_a_column_minus_a_flat_array_shows_the_copies_of_both():
    demo = demos.shapes("(3, 1)", "-", "(3,)")
    copies = [int(word[1:-1]) for word in words(demo) if word.startswith("(")]
    assert copies == [10, 10, 20, 20, 30, 30, 1, 2, 3, 1, 2, 3]
    assert "stretches a and b" in demo.readout


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        (("(3, 2)", "@", "(3,)"), "inner sizes, 2 and 3, must"),
        (("(2, 3)", "@", "(3, 2)"), "first entry is 10 × 1 + 20 × 3 + 30 × 5 = 220."),
        (("(2,)", "@", "(2,)"), "single number: 10 × 1 + 20 × 2 = 50."),
        (("(3, 1)", "-", "(2, 3)"), "3 meets 2"),
        (("(3, 2)", "-", "(2,)"), "stretches b to"),
        (("(3,)", "-", "(3,)"), "shapes are equal"),
    ],
)
def test_the_reason_is_given(choices, reason):
    assert reason in demos.shapes(*choices).readout
