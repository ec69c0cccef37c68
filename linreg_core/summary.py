"""A fitted model as a table, for a terminal and for a notebook."""

from __future__ import annotations

from math import isnan
from typing import TYPE_CHECKING

from .checks.diagnosis import counted, listed

if TYPE_CHECKING:
    from .fitting import Fit

# Inline, because a widget or a web page does not style tables as a notebook does.
CELL = 'style="padding: 0.25em 0.75em; text-align: right"'


def as_text(model: Fit) -> str:
    rows = _rows(model)
    a, b, c = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = [f"{name:<{a}}  {weight:>{b}}  {error:>{c}}" for name, weight, error in rows]
    return "\n".join([_headline(model), *lines, *_notes(model)])


def as_html(model: Fit) -> str:
    from html import escape  # slow to import, and only a notebook needs it

    def literal(text: str) -> str:
        # Elements of their own keep MathJax from pairing the dollars of "cost $a$".
        return escape(text).replace("$", "<span>$</span>")

    (_, *headings), *rows = _rows(model)
    head = "".join(f'<th scope="col" {CELL}>{heading}</th>' for heading in ["term", *headings])
    body = "".join(
        f'<tr><th scope="row" {CELL}><code>{escape(name)}</code></th>'
        f"<td {CELL}>{weight}</td><td {CELL}>{error}</td></tr>"
        for name, weight, error in rows
    )
    return (
        f'<p>{_headline(model)}</p><table style="margin-left: 0; width: auto">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        + "".join(f"<p>{literal(note)}</p>" for note in _notes(model))
    )


def _headline(model: Fit) -> str:
    method = f"Ridge ({model.ridge:g})" if model.ridge else "Least squares"
    r_squared = "R²" if model.has_intercept else "no intercept, uncentred R²"
    return (
        f"{method} on {counted(model.rows, 'row')}: "
        f"{r_squared} = {_number(model.r_squared, 4)}, RMSE = {_number(model.rmse, 5)}"
    )


def _rows(model: Fit) -> list[tuple[str, str, str]]:
    terms = [("intercept", model.intercept)] if model.has_intercept else []
    terms += model.named_weights.items()
    return [("", "weight", "standard error")] + [
        (name, _number(weight, 6), _number(error, 3))
        for (name, weight), error in zip(terms, model.standard_errors, strict=True)
    ]


def _notes(model: Fit) -> list[str]:
    names = [] if model.ridge else [f"'{name}'" for name in model.nearly_dependent]
    if not names:
        return list(model.notes)
    return [
        f"Nearly dependent, so their weights are hard to tell apart: {listed(names)}.",
        *model.notes,
    ]


def _number(value: float, digits: int) -> str:
    if isnan(value):
        return "n/a"
    return f"{float(f'{value:.{digits}g}') + 0.0:.12g}"  # 1230000, not 1.23e+06; and no -0
