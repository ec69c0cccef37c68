"""The lessons quote these pictures' numbers in their text."""

import pytest

from linreg_core.classroom import diagrams


@pytest.mark.parametrize(
    "diagram, facts",
    [
        (diagrams.three_lines, ["are 1, 4, 1.", "are −2, 2, 0.", "are −1, 2, −1."]),
        (diagrams.parabola, ["lowest point, 2.2."]),
        (diagrams.nearly_parallel, ["are 1 and 2.", "are 5 and -3."]),
    ],
)
def test_the_description_gives_the_numbers_that_were_drawn(diagram, facts):
    description = diagram()._repr_mimebundle_()[0]["text/plain"]
    assert [fact for fact in facts if fact not in description] == []
