"""What the student reads, as plain text and as HTML."""

import re
from dataclasses import dataclass, field
from html import escape
from typing import Any

from .record import HEADINGS, METADATA_KEY, Verdict

PASSED, FAILED, WAITING = HEADINGS["passed"], HEADINGS["failed"], HEADINGS["waiting"]
COLOURS = {PASSED: "#009E73", FAILED: "#D55E00"}


@dataclass(repr=False)
class Feedback:
    """A heading, a sentence or two with `code` in backticks, and perhaps a block of code.

    Attributes
    ----------
    exercise, cause
        On a verdict, the exercise's name; and a short, stable name for the mistake, or None.
    given, printed
        An input, and what the student's function printed on it.
    folds, offer
        Help that opens one section at a time; and, for plain text, how to ask for it.
    follows
        On a hint or a solution, the verdict before it. A cell displays only its last line, so if
        that verdict has not been displayed, it is displayed with this.
    """

    heading: str
    text: str
    block: str = ""
    exercise: str | None = None
    cause: str | None = None
    given: str = ""
    printed: str = ""
    folds: tuple["Feedback", ...] = ()
    offer: str = ""
    follows: "Feedback | None" = field(default=None, compare=False)
    _displayed: bool = field(default=False, init=False, compare=False)

    @property
    def passed(self) -> bool:
        return self.heading == PASSED

    @property
    def verdict(self) -> Verdict | None:
        """What a saved notebook keeps of this. A hint or a solution is no verdict."""
        for state, heading in HEADINGS.items():
            if self.exercise and heading == self.heading:
                return Verdict(self.exercise, state, self.cause)
        return None

    @property
    def message(self) -> str:
        first = " ".join(filter(None, [self.heading, self.text, self.offer]))
        captioned = [f"{caption}\n{text}" for caption, text in self._printout()]
        return "\n\n".join(filter(None, [first, self.block, *captioned]))

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        bar = f"border-left: 4px solid {COLOURS.get(self.heading, '#888')}; padding: 0.4em 0.8em"
        folds = ""
        for fold in reversed(self.folds):  # each inside the one before, so that they come in order
            folds = (
                '<details><summary style="cursor: pointer; padding: 0.5em 0">'
                f"{escape(fold.heading.rstrip('.'))}</summary>{fold._body()}{folds}</details>"
            )
        heading = f"<strong>{escape(self.heading)}</strong>"
        # The two classes keep MathJax away from a `$` in what the student wrote.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="{bar}">'
            f"{heading} {self._body()}{folds}</div>"
        )

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        parts = [self.follows, self] if self.follows and not self.follows._displayed else [self]
        parts[0]._displayed = True
        data = {
            "text/plain": "\n\n".join(part.message for part in parts),
            "text/html": "".join(part._repr_html_() for part in parts),
        }
        return data, {METADATA_KEY: parts[0].verdict._asdict()} if parts[0].verdict else {}

    def _body(self) -> str:
        html = re.sub("`([^`]+)`", r"<code>\1</code>", escape(self.text, quote=False))
        if self.block:
            html += _preformatted(self.block)
        for caption, text in self._printout():
            html += f'<div style="margin-top: 0.6em">{caption}</div>{_preformatted(text)}'
        return html

    def _printout(self) -> list[tuple[str, str]]:
        parts = [("Your function printed:", self.printed), ("It had been given:", self.given)]
        return [(caption, text) for caption, text in parts if text]


def _preformatted(text: str) -> str:
    style = "margin: 0.6em 0 0; white-space: pre; overflow-x: auto"  # wrapping would move a ^
    return f'<pre style="{style}">{escape(text)}</pre>'
