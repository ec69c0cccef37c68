"""Say the most useful true thing about a function that gives wrong results."""

import ast
import re
from collections.abc import Sequence
from itertools import combinations

from . import reading
from .bench import Bench
from .causes import Cause, Finding, Mistake
from .errors import SELF_EXPLAINING, explain
from .program import Program
from .search import BROAD, MISSING_STEPS, MISSING_TERMS, NARROW, PYTHON_SLIPS
from .search.edits import Edit, Rule, gains
from .search.parts import faulty_part
from .search.runner import Search
from .search.sandbox import only_computes
from .search.swaps import functions
from .trial import Endless, Function, Outcome
from .values import form, is_constant, listing, shown

ENDLESS = "Your function was still running, so it was stopped. Can each of its loops end?"
UNEXPLAINED = "Here is the smallest input on which your answer differs."
# Unlike dropping a step, these seldom turn one mistake into another by chance.
SURE_SLIPS = (Cause.ROUNDED, Cause.WRONG_OPERATOR, Cause.INDENTATION)


class WrongAnswer:
    """A function that fails on some of a task's inputs, and the evidence about why."""

    def __init__(
        self, function: Function, program: Program | None, outcomes: Sequence[Outcome], bench: Bench
    ):
        self.program, self.outcomes, self.bench = program, outcomes, bench
        self.wrong = bench.wrong(outcomes)
        self.got, self.right = outcomes[self.wrong[0]], bench.right[self.wrong[0]]
        self.search = None
        if program and only_computes(program) and not isinstance(outcomes[-1].error, Endless):
            search = Search(bench, program, self.wrong[0])
            if type(search.rerun().error) is type(self.got.error):  # the copy is faithful
                self.search = search
        error = self.got.error
        self.symptom = explain(error, function, self.search) if error else self._wrong_result()

    def diagnose(self) -> Finding:
        """Go from the strongest evidence to the weakest."""
        p, solution = self.program, self.bench.program
        if isinstance(self.outcomes[-1].error, Endless):
            return Finding(Cause.ENDLESS, ENDLESS)
        if self.got.value is None and not self.got.error:
            return reading.no_return(p, self.got.printed)
        if self.symptom.cause in (Cause.UNKNOWN_NAME, Cause.CALLS_ITSELF):
            return self.symptom
        return (
            (p and reading.plain_slip(p))
            or self._one_edit(PYTHON_SLIPS)
            or self._foreseen()
            or self._one_edit(NARROW)
            or self._one_edit([*BROAD, functions(solution), *MISSING_STEPS])
            or (p and reading.borrowed(p, solution))
            or self._one_edit(MISSING_TERMS)
            or (self.symptom if self.symptom.cause in SELF_EXPLAINING else None)
            or (reading.early_return(p) if p and self.got.value is True else None)
            or self._deeper()
            or self._unexplained()
        )

    def _wrong_result(self) -> Finding:
        theirs, ours = form(self.got.value, self.right.value), form(self.right.value)
        if (theirs, ours) == ("a number", "True or False"):
            text = "You return a number. A comparison is missing, to turn it into True or False."
            return Finding(Cause.MISSING_STEP, text)
        if theirs == "text" != ours:
            return Finding(Cause.TEXT, f"You return text, which is for people. Return {ours}.")
        if theirs != ours:
            text = f"In one trial you return {theirs}, and it should be {ours}."
            return Finding(None, text, shapes=text)
        if is_constant([outcome.value for outcome in self.outcomes]):
            return Finding(None, f"Your function returns `{shown(self.got.value)}` every time.")
        return Finding(None, UNEXPLAINED)

    def _foreseen(self) -> Finding | None:
        code = "\n".join(map(ast.unparse, self.program.nodes)) if self.program else ""
        if not (mistake := self._listed(self.outcomes, code)):
            return None
        text = f"{mistake.message} {self.symptom.shapes if self.got.error else ''}"
        return Finding(mistake, text.strip(), self.symptom.block)

    def _listed(self, outcomes: Sequence[Outcome], code: str) -> Mistake | None:
        """Match a mistake by results that tell it from others, or else by its code as well."""
        values = [outcome.value for outcome in outcomes if not outcome.error]
        for mistake in self.bench.mistakes:
            telling = values and not is_constant(values)
            evidence = re.search(mistake.seen, code) if mistake.seen else telling
            if evidence and self.bench.acts_like(outcomes, mistake.answer):
                # Not `format`, since any other braces are the author's own text.
                message = mistake.message.replace("{form}", form(outcomes[self.wrong[-1]].value))
                rows = self.bench.sizes[self.wrong[-1]][0]
                return mistake._replace(message=message.replace("{rows}", str(rows)))
        return None

    def _one_edit(self, rules: Sequence[Rule]) -> Finding | None:
        if not self.search:
            return None
        gain = gains(self.search.program, rules, self.bench.program)
        if form(self.got.value) == "True or False" and rules is not PYTHON_SLIPS:
            # So few verdicts are easily right by chance.
            gain = {e: n for e, n in gain.items() if n >= 0 and e.cause is not Cause.WRONG_ORDER}
        repair = self.search.first_repair([edit] for edit in gain)
        shapes = "" if rules is PYTHON_SLIPS else self.symptom.shapes
        return _worded(repair, self.search.program, shapes) if repair else None

    def _deeper(self) -> Finding | None:
        """No one edit is enough. Look for two slips, or else for the part that holds the fault."""
        if not self.search or not (solution := self.bench.program):
            return None
        p = self.search.program
        part = faulty_part(self.search, solution)  # quick, so it goes before time runs out
        gain = gains(p, [*PYTHON_SLIPS, *NARROW, *BROAD, functions(solution)], solution)
        for edit in gain:
            if gain[edit] > 0 and (edit.cause in SURE_SLIPS or self.bench.starter):
                mistake = self._listed(self.search.outcomes(edit), "")
                if mistake and (edit.cause in SURE_SLIPS or mistake.answer is self.bench.starter):
                    text = f"There are two slips. {edit.message} And then: {mistake.message}"
                    return Finding(mistake, text, p.point(*edit.changes))
        # An edit that leads away from the solution may only be making up for another.
        pair = self.search.first_repair(combinations([e for e in gain if gain[e] >= 0], 2))
        found = [_worded(pair, p, self.symptom.shapes)] if pair else []
        found += [part] if part and not reading.unused(p, solution) else []
        return min(found, key=lambda finding: finding.block.count("^"), default=None)

    def _one_width(self) -> Finding | None:
        """Notice a function that is right for one number of features, and for no other."""
        widths = [size[1] for size in self.bench.sizes]
        works = {width for i, width in enumerate(widths) if i not in self.wrong}
        fails = {widths[i] for i in self.wrong}
        if len(works) == 1 and len(fails) > 1 and not works & fails:
            text = f"It is right only where the number of features is {works.pop()}."
            return Finding(Cause.ONE_SIZE, text)
        return None

    def _unexplained(self) -> Finding:
        seen = self._one_width() or (
            self.program and reading.unused(self.program, self.bench.program)
        )
        values = self.bench.named(self.wrong[0])
        if not self.got.error:
            values |= {"expected": self.right.value, "got": self.got.value}
        cause, text, block, _ = self.symptom
        block = f"{block}\n\n{listing(values)}".lstrip("\n")
        return (
            Finding(seen.cause, f"{seen.text} {text}", block)
            if seen
            else Finding(cause, text, block)
        )


def _worded(repair: Sequence[Edit], program: Program, shapes: str) -> Finding:
    if any(edit.cause is Cause.WRONG_FUNCTION for edit in repair):
        # The brackets may suit the function that they wrote, and only not the one that they need.
        repair = [edit for edit in repair if edit.cause is not Cause.CALL_BRACKETS]
    lead = ["There are two slips."] if repair[0].message != repair[-1].message else []
    sentences = dict.fromkeys(s for edit in repair for s in re.split(r"(?<=\.) ", edit.message))
    marked = program.point(*(change for edit in repair for change in edit.changes))
    return Finding(repair[0].cause, " ".join([*lead, *sentences, shapes]).strip(), marked)
