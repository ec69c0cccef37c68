"""What the student reads, as plain text and as HTML."""

import re
from dataclasses import dataclass
from html import escape

# A symbol and a word carry the verdict; the colour of the bar only repeats it.
PASSED, FAILED, WAITING = "✓ Correct.", "✗ Not yet.", "○ Not attempted yet."
COLOURS = {PASSED: "#009E73", FAILED: "#D55E00"}


@dataclass(frozen=True, repr=False)
class Feedback:
    """A heading, a sentence or two with `code` in backticks, and perhaps a block of code."""

    heading: str
    text: str
    block: str = ""

    @property
    def passed(self) -> bool:
        return self.heading == PASSED

    @property
    def message(self) -> str:
        return f"{self.heading} {self.text}\n\n{self.block}".strip()

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        text = re.sub("`([^`]+)`", r"<code>\1</code>", escape(self.text, quote=False))
        block = f'<pre style="margin: 0.6em 0 0">{escape(self.block)}</pre>' if self.block else ""
        bar = f"border-left: 4px solid {COLOURS.get(self.heading, '#888')}; padding: 0.4em 0.8em"
        return f'<div style="{bar}"><strong>{self.heading}</strong> {text}{block}</div>'
