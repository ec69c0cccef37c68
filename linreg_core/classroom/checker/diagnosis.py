"""Say the most useful true thing about a function that gives wrong results."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import combinations, islice

from . import reading
from .bench import Bench, Search
from .causes import Cause, Finding, Mistake
from .edits import Edit, Rule
from .errors import SELF_EXPLAINING, explain
from .parts import distance, faulty_part, gains, solutions_function
from .program import Program, read
from .results import is_constant, relation, rounded
from .sandbox import only_computes
from .slips import PYTHON_SLIPS
from .steps import conversion, missing_step, missing_term, rounding, spare_step
from .swaps import NARROW_SWAPS, SWAPS
from .trial import Endless, Function, Outcome
from .values import form, listing

ENDLESS = "Your function was still running, so it was stopped. Can each of its loops end?"
UNEXPLAINED = "Here is the smallest input on which your answer differs."
UNDO_TRIALS = 20  # of the edits that lead nearest to the starter
# Unlike dropping a step, these seldom turn one mistake into another by chance.
SURE_SLIPS = (Cause.ROUNDED, Cause.CARET, Cause.WRONG_OPERATOR, Cause.INDENTATION)


class WrongAnswer:
    """A function that fails on some of a task's inputs, and the evidence about why."""

    def __init__(
        self, function: Function, program: Program | None, outcomes: Sequence[Outcome], bench: Bench
    ):
        self.function, self.program, self.outcomes, self.bench = function, program, outcomes, bench
        self.wrong = bench.wrong(outcomes)
        self.first = self.wrong[0]
        self.got = outcomes[self.first]

    def diagnose(self) -> Finding:
        """Go from the strongest evidence to the weakest."""
        p = self.program
        if any(isinstance(outcome.error, Endless) for outcome in self.outcomes):
            return Finding(Cause.ENDLESS, ENDLESS)
        if self.got.value is None and not self.got.error:
            return reading.no_return(p, self.got.printed)
        symptom = self._symptom()
        if symptom.cause in (Cause.UNKNOWN_NAME, Cause.CALLS_ITSELF, Cause.ROUNDED):
            return symptom
        return (
            self._one_edit(PYTHON_SLIPS)
            or (p and reading.idle_code(p))
            or self._foreseen(symptom)
            or self._one_edit([rounding, conversion, *NARROW_SWAPS], symptom.shapes)
            or self._one_edit(
                [spare_step, *SWAPS, solutions_function(self.bench.program), missing_step],
                symptom.shapes,
            )
            or (p and reading.borrowed(p, self.bench.program))
            or self._one_edit([missing_term], symptom.shapes)
            or (symptom if symptom.cause in SELF_EXPLAINING else None)
            or (reading.early_return(p) if p and self.got.value is True else None)
            or self._beside_the_bug()
            or self._deeper(symptom)
            or self._unexplained(symptom)
        )

    @cached_property
    def search(self) -> Search | None:
        if not self.program or not only_computes(self.program):
            return None
        search = Search(self.bench, self.program, self.first)
        is_faithful = type(search.rerun().error) is type(self.got.error)
        return search if is_faithful else None

    def _symptom(self) -> Finding:
        if self.got.error:
            return explain(self.got.error, self.function, self.search)
        got = [outcome.value for outcome in self.outcomes]
        right = [outcome.value for outcome in self.bench.right]
        return rounded(got, right) or relation(
            got, right, self.first, [size[0] for size in self.bench.sizes]
        )

    def _foreseen(self, symptom: Finding) -> Finding | None:
        code = "\n".join(map(ast.unparse, self.program.nodes)) if self.program else ""
        if not (mistake := self._listed(self.outcomes, code)):
            return None
        text = f"{self._filled_in(mistake.message)} {symptom.shapes if self.got.error else ''}"
        return Finding(mistake, text.strip(), symptom.block)

    def _listed(self, outcomes: Sequence[Outcome], code: str) -> Mistake | None:
        """Match a mistake by results that tell it from others, or else by its code as well."""
        values = [outcome.value for outcome in outcomes if not outcome.error]
        telling = len(values) == 1 or (len(values) > 1 and not is_constant(values))
        for mistake in self.bench.mistakes:
            evidence = re.search(mistake.seen, code) if mistake.seen else telling
            if evidence and self.bench.acts_like(outcomes, mistake.answer):
                return mistake
        return None

    def _filled_in(self, message: str) -> str:
        """Any other braces in a message are the author's own text."""
        last = self.wrong[-1]
        message = message.replace("{rows}", str(self.bench.sizes[last][0]))
        return message.replace("{form}", form(self.outcomes[last].value))

    def _one_edit(self, rules: Sequence[Rule], shapes: str = "") -> Finding | None:
        if not self.search:
            return None
        p = self.search.program
        ranked = gains(p, rules, self.bench.program)
        if form(self.got.value) == "True or False":  # so few verdicts are easily right by chance
            ranked = {
                edit: gain for edit, gain in ranked.items() if gain >= 0 or rules is PYTHON_SLIPS
            }
        for repair in self.search.repairs([edit] for edit in ranked):
            return _worded(repair, p, shapes)
        return None

    def _beside_the_bug(self) -> Finding | None:
        """Notice that the student changed a part of the starter that was right."""
        p, starter = self.program, self.bench.starter and read(self.bench.starter)
        if not p or not starter or not (solution := self.bench.program):
            return None
        if distance(p, solution) < distance(starter, solution):  # it may be half of the cure
            return None
        bug = next((m.message for m in self.bench.mistakes if m.answer is self.bench.starter), "")
        for edit in islice(gains(p, [*NARROW_SWAPS, spare_step, *SWAPS], starter), UNDO_TRIALS):
            with suppress(SyntaxError):
                undone = Program(p.edited(edit.changes) or p.text, p.outside)
                if undone.outline(starter) == starter.outline(undone):
                    text = f"The marked change does not mend the bug. {bug}"
                    return Finding(Cause.BUG_REMAINS, text.strip(), p.point(*edit.spots))
        return None

    def _deeper(self, symptom: Finding) -> Finding | None:
        """No one edit is enough. Look for two slips, or else for the part that holds the fault."""
        if not self.search or not (solution := self.bench.program):
            return None
        p = self.search.program
        part = faulty_part(self.search, solution)  # quick, so it goes before time runs out
        rules = [*PYTHON_SLIPS, rounding, *NARROW_SWAPS, spare_step, *SWAPS]
        gain = gains(p, [*rules, solutions_function(solution)], solution)
        # An edit that leads away from the solution may only be making up for another.
        singles = [edit for edit in gain if gain[edit] >= 0]
        pairs = (pair for pair in combinations(singles, 2) if _apart(*pair))
        for edit in singles:
            if edit.cause in SURE_SLIPS and gain[edit] > 0:
                outcomes = self.search.outcomes(p.edited(edit.changes) or "")
                if outcomes and (mistake := self._listed(outcomes, "")):
                    text = f"There are two slips. {edit.message} And then: {mistake.message}"
                    return Finding(mistake, self._filled_in(text), p.point(*edit.spots))
        for pair in self.search.repairs(pairs):
            return _worded(pair, p, symptom.shapes)
        if not part or reading.unused(p, solution):
            return None
        more = symptom.shapes if self.got.error else symptom.text if symptom.cause else ""
        return part._replace(text=f"{part.text} {more}".strip())

    def _one_width(self) -> Finding | None:
        """Notice a function that is right for one number of features, and for no other."""
        widths = [size[1] for size in self.bench.sizes]
        works = {width for i, width in enumerate(widths) if i not in self.wrong}
        fails = {widths[i] for i in self.wrong}
        if len(works) == 1 and len(fails) > 1 and not works & fails:
            text = f"It is right only where the number of features is {works.pop()}."
            return Finding(Cause.ONE_SIZE, text)
        return None

    def _unexplained(self, symptom: Finding) -> Finding:
        seen = reading.unused(self.program, self.bench.program) if self.program else None
        seen = self._one_width() or seen
        values = self.bench.named(self.first)
        if not self.got.error:
            values |= {"expected": self.bench.right[self.first].value, "got": self.got.value}
        text = " ".join(filter(None, [seen and seen.text, symptom.text or UNEXPLAINED]))
        block = "\n\n".join(filter(None, [symptom.block, listing(values)]))
        return Finding(seen.cause if seen else symptom.cause, text, block)


def _apart(a: Edit, b: Edit) -> bool:
    """Two edits of one spot are one slip, which neither of their messages describes."""
    return all(x[1] <= y[0] or y[1] <= x[0] for x in a.spots for y in b.spots)


def _worded(repair: Sequence[Edit], program: Program, shapes: str) -> Finding:
    if any(edit.cause is Cause.WRONG_FUNCTION for edit in repair):
        # The brackets may suit the function that they wrote, and only not the one that they need.
        repair = [edit for edit in repair if edit.cause is not Cause.CALL_BRACKETS]
    lead = ["There are two slips."] if repair[0].message != repair[-1].message else []
    sentences = dict.fromkeys(s for edit in repair for s in re.split(r"(?<=\.) ", edit.message))
    marked = program.point(*(spot for edit in repair for spot in edit.spots))
    return Finding(repair[0].cause, " ".join([*lead, *sentences, shapes]).strip(), marked)
