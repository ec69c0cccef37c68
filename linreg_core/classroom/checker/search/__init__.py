"""Find a slip by making small edits to a wrong answer until one of them passes.

Most edits are lines in the tables of patterns.py. Those that need more than a pattern are functions
in lines.py, swaps.py and grouping.py. runner.py tries them on copies made by sandbox.py.
"""

from . import grouping, lines, patterns, swaps
from .edits import Rule
from .matching import table

# The rounds of the search. Within each the likeliest rule is first, which settles a tie.

# When one of these mends a function, the student had the right idea.
PYTHON_SLIPS: list[Rule] = [table(patterns.BRACKETS), *lines.RULES, swaps.notebook_variable]
NARROW: list[Rule] = [table(patterns.MIX_UPS), swaps.axis]  # these seldom pass by a fluke
BROAD: list[Rule] = [swaps.spare_step, table(patterns.SPARE), *swaps.RULES, *grouping.RULES]
MISSING_STEPS: list[Rule] = [table(patterns.MISSING_STEPS)]
MISSING_TERMS: list[Rule] = [table(patterns.MISSING_TERMS)]
