"""Find the rows that summarise others. Fitted as data, a total would decide the whole model.

A label proves little: "average" may be a rating, and a total may be called anything. So the
numbers are judged, by the chance that an honest row would match a sum or a mean so closely.
Each rule looks for summaries below their parts, and is then shown the table upside down.
"""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..checks.inputs import Array

EDGE = 8  # a block of summaries above or below the data has at most this many rows
MOST_GROUPS, LARGEST_GROUP = 60, 1024  # of rows that have a total of their own
MOST_COLUMNS = 30  # more would add time, but no certainty
SLACK, MOST_DRIFT = 1e-4, 0.02  # a total of rounded numbers may be off by a share between these
TOWERING = 3  # a total is this many times any of its parts, unless they are few or very uneven

CONVINCED, SUSPICIOUS = 1e-3, 0.05  # below these chances a row is left out, or only pointed out
IF_LABELLED = 1e-4  # the chance is multiplied by this if the row is called "Total" or "Average",
IF_TOWERING = 0.05  # if it towers over its parts,
IF_PATCHY = 1e3  # if it does not, and some of its cells match nothing,
IF_FEW = 30  # if it has no label and only three parts, as 1, 2, 3, 6 has,
IF_PARTIAL = 2e4  # and if other rows follow its parts, as when they were added later

_TOTAL = r"\b((sub)?totals?|totale|totaal|sum|summe|summa|somme|suma|(ins)?gesamt|итого|合[計计])\b"
_MEAN = r"\b(average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|平均)\b"
_MARGIN = r"^(all|grand total)$"  # what pandas and Excel call a pivot table's end
_STATISTIC = r"\b(median|m(in|ax)(imum)?|lowest|highest|count|std?|st\.? ?dev)\b"

Mask = NDArray[np.bool_]
Places = NDArray[np.intp]


class _Table(NamedTuple):
    values: Array
    terms: Array  # the values, with zeros for the gaps
    step: Array  # of which each column holds only multiples
    largest: set[int]  # the rows that have a column's largest number
    positions: Places  # where the rows are in `words`
    words: list[pd.Series]

    def upside_down(self) -> "_Table":
        values, terms, step, largest, positions, words = self
        largest = {len(values) - 1 - row for row in largest}
        return _Table(values[::-1], terms[::-1], step, largest, positions[::-1], words)

    def is_labelled(self, row: int, label: str) -> bool:
        """Tell whether the row has a word such as "Total" that is no category of its column."""
        cells = ((column.array[self.positions[row]], column) for column in self.words)
        return any(
            isinstance(cell, str) and re.search(label, cell.lower()) and column.eq(cell).sum() == 1
            for cell, column in cells
        )


@np.errstate(all="ignore")
def find_summaries(table: pd.DataFrame, bar: float = CONVINCED) -> list[int]:
    """Return the positions of the rows of totals, subtotals, averages and the like."""
    columns = [column for _, column in table.items()]
    numbers = [column for column in columns if column.dtype.kind in "iuf"][:MOST_COLUMNS]
    words = [column for column in columns if column.dtype.kind == "O"][:MOST_COLUMNS]
    values = np.array([column.to_numpy(float, na_value=np.nan) for column in numbers]).T
    left, found = np.arange(len(values)), []
    for _ in range(EDGE):  # one summary may hide another
        if len(values) < 3 or not (rows := _first_found(values, left, words, bar)):
            break
        found += left[rows].tolist()
        values, left = np.delete(values, rows, 0), np.delete(left, rows)
    return sorted(found)


def _first_found(values: Array, left: Places, words: list[pd.Series], bar: float) -> list[int]:
    terms = values if np.isfinite(values).all() else np.where(np.isfinite(values), values, 0)
    largest = {int(abs(column).argmax()) for column in terms.T}
    table = _Table(values, terms, _step(terms), largest, left, words)
    turned, last = table.upside_down(), len(values) - 1
    for rule in (_subtotals, _sum_or_mean, _totals_by_group):
        if rows := rule(table, bar) or [last - row for row in rule(turned, bar)]:
            return rows
    return _by_label(table)


def _subtotals(table: _Table, bar: float) -> list[int]:
    """Find rows that each add up the rows since the last, and so divide the whole table."""

    def within(reach: int) -> dict[int, float]:
        sums = table.terms[start : start + reach][:-1].cumsum(axis=0)
        return _adding_up(table.values[start + 1 : start + reach], sums, table.step)

    found: list[int] = []
    start, chance = 0, 1.0
    while len(found) <= EDGE or chance < bar:
        near = within(2 * (start // len(found))) if found else {}  # groups are often alike
        if not (hits := near or within(LARGEST_GROUP)):
            break
        size = min(hits)
        if size > 1:  # a row that only repeats the one before proves nothing
            chance *= hits[size]
        found.append(start + size)
        start += size + 1
    reach_the_end = len(table.terms) - start <= min(EDGE, start / 2)
    return found if len(found) > 1 and reach_the_end and chance < bar else []


def _totals_by_group(table: _Table, bar: float) -> list[int]:
    """Find the first few rows, if together they add up to all the others."""
    blocks = table.values[: min(MOST_GROUPS, len(table.terms) // TOWERING)].cumsum(axis=0)
    for size, chance in _adding_up(blocks, table.terms.sum(axis=0) - blocks, table.step).items():
        block, others = (abs(rows).max(axis=0) for rows in np.split(table.terms, [size]))
        if size > 1 and chance < bar and (block > 2 * others).any():
            return list(range(size))  # 15 to 20 add up to 1 to 14, but do not stand out
    return []


def _adding_up(cells: Array, sums: Array, step: Array) -> dict[int, float]:
    """Return the rows, counted from 1, in which most cells equal the sums; and each chance."""
    off = abs(cells - sums)
    if not (same := off < SLACK * abs(cells)).any():
        return {}
    hits = np.flatnonzero(_mostly(same, np.isfinite(cells)))
    chances = np.fmin((off[hits] + step) / abs(cells[hits]), 1)
    return dict(zip((hits + 1).tolist(), chances.prod(axis=1, where=same[hits]), strict=True))


def _sum_or_mean(table: _Table, bar: float) -> list[int]:
    """Compare the last rows and the largest with the rows above each of them, and with all."""
    m, step = len(table.terms), table.step
    rows = np.array(sorted({*range(m)[-EDGE:], *table.largest}))
    stops = np.append(rows[rows > 1], m)

    def add_up(cells: Array | Mask) -> Array:  # by row, stop and column; in one pass
        own = np.where(rows[:, None, None] < stops[:, None], cells[rows, None], 0)
        pieces = [np.add.reduceat(column, [0, *stops[:-1]], dtype=float) for column in cells.T]
        return np.cumsum(pieces, axis=1).T - own

    cells, rounding = table.values[rows, None], _last_place(table.values[rows, None]) / 2
    sums, counts = add_up(table.terms), add_up(np.isfinite(table.values))
    off_sum, off_mean = abs(cells - sums), abs(cells - sums / counts)
    drift = np.clip(step * np.sqrt(counts) / 2, SLACK * abs(sums), MOST_DRIFT * abs(sums))
    is_sum = off_sum <= np.maximum(rounding, drift)
    is_mean = ~is_sum & (off_mean <= rounding)
    hopeful = (is_sum & (cells != 0)).any(axis=2) | _mostly(is_sum | is_mean, np.isfinite(cells))
    if not (matches := np.argwhere(hopeful & (counts.max(axis=2) > 1)).tolist()):
        return []

    spread = np.sqrt(np.fmax(add_up(table.terms**2) / counts - (sums / counts) ** 2, 0))
    chances = np.where(is_sum & (add_up(table.terms != 0) > 2), (off_sum + step) / abs(sums), 1)
    chances = np.where(is_mean, (off_mean + np.maximum(step, rounding)) / spread, chances)
    chance = np.fmin(chances, 1).prod(axis=2, where=cells != 0)  # zeros come easily
    for i, j in sorted(matches, key=lambda at: (chance[*at], -at[1]))[: 2 * EDGE]:
        doubt = chance[i, j] / bar
        if found := _judge(table, rows[i], stops[j], is_sum[i, j], is_mean[i, j], doubt):
            return found
    return []


def _judge(table: _Table, row: int, stop: int, sums: Mask, means: Mask, doubt: float) -> list[int]:
    """Return the row and those that go with it, if its label and size bring `doubt` below 1."""
    values, filled, explained = table.values, np.isfinite(table.values[row]), sums | means
    whole = explained[filled].all()
    if labelled := table.is_labelled(row, _TOTAL if sums.any() else _MEAN):
        doubt, whole = doubt * IF_LABELLED, _mostly(explained, filled)
    elif not (sums.any() or (whole and means.sum() > 1 and row >= stop - 1)):
        return []  # an honest row can sit at the centre of the data
    if doubt * IF_TOWERING >= 1:
        return []
    parts = np.delete(values[:stop], row, 0) if row < stop - 1 else values[: min(row, stop)]
    if towers := (sums & _towers(values[row], parts)).any():
        doubt *= IF_TOWERING
    elif not whole:
        doubt *= IF_PATCHY if explained.sum() > 1 else np.inf
    elif len(parts) <= TOWERING and not labelled:
        doubt *= IF_FEW

    below = [other for other in range(stop, len(values))[: EDGE + 1] if other != row]
    statistics = _statistics_among(values, below, parts) if len(below) < EDGE else []
    others = values[[other for other in below if other not in statistics]]
    if (np.isfinite(others).mean(axis=1) >= 0.5).any():
        doubt, statistics = doubt * (IF_PARTIAL if towers else np.inf), []
    if not doubt < 1:
        return []
    # The tax or last year's total is out of scale with the data, and marks a footer.
    far = _towers(others, parts) | (TOWERING * abs(others) < np.fmin.reduce(abs(parts)))
    is_footer = len(below) < min(EDGE, len(parts)) and _mostly(far, np.isfinite(others)).any()
    return [row, *(below if is_footer else statistics)]


def _by_label(table: _Table) -> list[int]:
    """Find rows that match no sum or mean, but whose numbers bear out their label."""
    values = table.values
    m = top = len(values)
    for row in table.largest:  # a total that is out of date
        if m > TOWERING + 1 and table.is_labelled(row, _TOTAL):
            towers = _towers(values[row], np.delete(values, row, 0))
            if 2 * towers.sum() >= np.isfinite(values[row]).sum() > 0:
                return [row]
    # A weighted mean. In a short table, "average" may be a rating.
    if table.is_labelled(m - 1, f"{_MARGIN}|{_MEAN}" if m > EDGE else _MARGIN):
        above = pd.DataFrame(values[:-1])
        if not (abs(above.mean() - values[-1]) > above.std()).any():
            return [m - 1]
    while top > max(m - EDGE, TOWERING + 1) and table.is_labelled(top - 1, _STATISTIC):
        top -= 1
    return _statistics_among(values, list(range(top, m)), values[:top])


def _statistics_among(values: Array, rows: list[int], parts: Array) -> list[int]:
    """Return the rows that hold one statistic of the parts, or sums mixed with means."""
    if not rows:
        return []
    statistics, found = np.transpose([_statistics(column) for column in parts.T]), []
    for row in rows:
        near = np.maximum(_last_place(values[row]) / 2, SLACK * abs(statistics))
        same = (abs(statistics - values[row]) <= near)[:, np.isfinite(values[row])]
        if same.size and (same.all(axis=1).any() or same[:2].any(axis=0).all()):
            found.append(row)
    return found


def _statistics(column: Array) -> list[float]:
    cells = pd.Series(column)  # pandas skips the gaps without a warning
    known = [cells.sum(), cells.mean(), cells.count(), cells.min(), cells.max(), cells.median()]
    return known + [spread(ddof=ddof) for spread in (cells.std, cells.var) for ddof in (0, 1)]


def _towers(cells: Array, parts: Array) -> Mask:
    return abs(cells) > TOWERING * np.fmax.reduce(abs(parts))


def _mostly(some: Mask, among: Mask) -> Mask:
    return 2 * some.sum(axis=-1) > among.sum(axis=-1)


def _step(terms: Array) -> Array:
    """Return the largest number of which each column holds only multiples: 50 for 100 and 250."""
    cells = np.vstack([terms[:EDGE], terms[-EDGE:]])
    unit = 10 ** (np.ceil(np.log10(np.abs(cells).max(axis=0) + 1e-290)) - 12)
    step = np.gcd.reduce(np.rint(cells / unit).astype(np.int64), axis=0) * unit
    return np.where(step > 0, step, 1)


def _last_place(cells: Array) -> Array:
    """Return the place to which each number may have been rounded: 0.1 for 87.6, 100 for 34500."""
    second_digit = 10 ** (np.floor(np.log10(np.abs(cells) + 1e-290)) - 1)
    digits = np.rint(np.nan_to_num(cells / second_digit * 1e10)).astype(np.int64)
    place = np.gcd(digits, 10**10) * second_digit / 1e10
    return np.where(cells == np.rint(cells), np.maximum(place, 1), place) * (1 + 1e-9)
