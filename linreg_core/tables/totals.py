"""Find the rows that summarise others. Fitted as data, a total would decide the whole model.

A label proves little: "average" may be a rating, and a total may be called anything. So the
numbers are judged, by the chance that an honest row would match a sum or a mean so closely.
Each rule looks for summaries below their parts, and is then shown the table upside down.
"""

import re
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..checks.inputs import Array

EDGE = 8  # a block of summaries above or below the data has at most this many rows
MOST_GROUPS, LARGEST_GROUP = 60, 1024  # of rows that have a total of their own
MOST_COLUMNS = 30  # more would add time, but no certainty
SLACK = 1e-4  # a total of numbers that were rounded for display can be off by this share
TOWERING = 3  # a total is this many times any of its parts, unless they are few or very uneven

CONVINCED = 1e-3  # a row is a summary if the chance of its match, times these factors, is less:
IF_LABELLED = 1e-4  # it is called "Total" or "Average"
IF_TOWERING = 0.05  # it towers over its parts
IF_PATCHY = 1e3  # it does not, and some of its cells match nothing
IF_PARTIAL = 2e4  # other rows follow its parts, as when they were added later

_TOTAL = r"\b((sub)?totals?|totale|totaal|sum|summe|summa|somme|suma|(ins)?gesamt|итого|合[計计])\b"
_MEAN = r"\b(average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|平均)\b"
_MARGIN = r"^(all|grand total)$"  # what pandas and Excel call a pivot table's end
_STATISTIC = r"\b(median|m(in|ax)(imum)?|lowest|highest|count|std?|st\.? ?dev)\b"

Mask = NDArray[np.bool_]


def find_summaries(table: pd.DataFrame) -> list[int]:
    """Return the positions of the rows of totals, subtotals, averages and the like."""
    columns = [column for _, column in table.items()]
    numbers = [column for column in columns if column.dtype.kind in "iuf"][:MOST_COLUMNS]
    words = [column for column in columns if column.dtype.kind == "O"][:MOST_COLUMNS]
    values = np.array([column.to_numpy(float, na_value=np.nan) for column in numbers]).T
    left, found = np.arange(len(values)), []
    for _ in range(EDGE):  # one summary may hide another
        if len(values) < 3 or not (rows := _first_found(values, words, left)):
            break
        found += left[rows].tolist()
        values, left = np.delete(values, rows, 0), np.delete(left, rows)
    return sorted(found)


@np.errstate(all="ignore")
def _first_found(values: Array, words: list[pd.Series], positions: NDArray[np.intp]) -> list[int]:
    terms = np.where(np.isfinite(values), values, 0)
    down, up = (_Judge(values[::way], terms[::way], words, positions[::way]) for way in (1, -1))
    for rule in (_Judge.subtotals, _Judge.sum_or_mean, _Judge.totals_by_group):
        if rows := rule(down) or [len(values) - 1 - row for row in rule(up)]:
            return rows
    return down.by_label()


class _Judge:
    """The numbers at these `positions` of a table. `terms` has zeros where `values` has gaps."""

    def __init__(
        self, values: Array, terms: Array, words: list[pd.Series], positions: NDArray[np.intp]
    ):
        self.values, self.terms, self.words, self.positions = values, terms, words, positions
        self.largest = {int(abs(column).argmax()) for column in terms.T}
        self.step = _step(np.vstack([terms[:EDGE], terms[-EDGE:]]))

    def subtotals(self) -> list[int]:
        """Find rows that each add up the rows since the last, and so divide the whole table."""
        found: list[int] = []
        start, chance = 0, 1.0
        while len(found) <= EDGE or chance < CONVINCED:
            group = slice(start, start + LARGEST_GROUP)
            sums = self.terms[group][:-1].cumsum(axis=0)
            if not (hits := self._adding_up(self.values[group][1:], sums)):
                break
            size = min(hits)
            if size > 1:  # a row that only repeats the one before proves nothing
                chance *= hits[size]
            found.append(start + size)
            start += size + 1
        reach_the_end = len(self.terms) - start <= min(EDGE, start / 2)
        return found if len(found) > 1 and reach_the_end and chance < CONVINCED else []

    def totals_by_group(self) -> list[int]:
        """Find the first few rows, if together they add up to all the others."""
        blocks = self.values[: min(MOST_GROUPS, len(self.terms) // TOWERING)].cumsum(axis=0)
        for size, chance in self._adding_up(blocks, self.terms.sum(axis=0) - blocks).items():
            block, others = (abs(rows).max(axis=0) for rows in np.split(self.terms, [size]))
            if size > 1 and chance < CONVINCED and (block > 2 * others).any():
                return list(range(size))  # 15 to 20 add up to 1 to 14, but do not stand out
        return []

    def _adding_up(self, cells: Array, sums: Array) -> dict[int, float]:
        """Return the rows, counted from 1, in which most cells equal the sums; and each chance."""
        off = abs(cells - sums)
        same = off < SLACK * abs(cells)
        hits = np.flatnonzero(_mostly(same, np.isfinite(cells)))
        chances = np.fmin((off[hits] + self.step) / abs(cells[hits]), 1)
        return dict(zip((hits + 1).tolist(), chances.prod(axis=1, where=same[hits]), strict=True))

    def sum_or_mean(self) -> list[int]:
        """Compare the last rows and the largest with the rows above each of them, and with all."""
        m = len(self.terms)
        rows = np.array(sorted({*range(m)[-EDGE:], *self.largest}))
        stops = np.append(rows[rows > 1], m)

        def add_up(cells: Array | Mask) -> Array:  # by row, stop and column; in one pass
            pieces = [cells[start:stop].sum(axis=0) for start, stop in pairwise([0, *stops])]
            own = np.where(rows[:, None, None] < stops[:, None], cells[rows, None], 0)
            return np.cumsum(pieces, axis=0) - own

        cells, sums = self.values[rows, None], add_up(self.terms)
        counts = add_up(np.isfinite(self.values))
        rounding, off_sum, off_mean = (
            _last_place(cells) / 2,
            abs(cells - sums),
            abs(cells - sums / counts),
        )
        drift = np.clip(self.step * np.sqrt(counts) / 2, SLACK * abs(sums), 0.02 * abs(sums))
        is_sum = off_sum <= np.maximum(rounding, drift)
        is_mean = ~is_sum & (off_mean <= rounding)

        spread = np.sqrt(np.fmax(add_up(self.terms**2) / counts - (sums / counts) ** 2, 0))
        chances = np.where(
            is_sum & (add_up(self.terms != 0) > 2), (off_sum + self.step) / abs(sums), 1
        )
        chances = np.where(is_mean, (off_mean + np.maximum(self.step, rounding)) / spread, chances)
        chance = np.fmin(chances, 1).prod(axis=2, where=cells != 0)  # zeros come easily
        matches = np.argwhere((is_sum | is_mean).any(axis=2) & (counts.max(axis=2) > 1)).tolist()
        for i, j in sorted(matches, key=lambda at: (chance[*at], -at[1]))[: 2 * EDGE]:
            if found := self._confirm(rows[i], stops[j], is_sum[i, j], is_mean[i, j], chance[i, j]):
                return found
        return []

    def _confirm(self, row: int, stop: int, sums: Mask, means: Mask, chance: float) -> list[int]:
        """Return the row and those that go with it, if it summarises the others above `stop`."""
        filled, explained = np.isfinite(self.values[row]), sums | means
        whole = explained[filled].all()
        if self._is_labelled(row, _TOTAL if sums.any() else _MEAN):
            chance, whole = chance * IF_LABELLED, _mostly(explained, filled)
        elif not (sums.any() or (whole and means.sum() > 1 and row >= stop - 1)):
            return []  # an honest row can sit at the centre of the data
        if chance * IF_TOWERING > CONVINCED:
            return []
        parts = np.delete(self.values, row, 0)[: stop - 1] if row < stop else self.values[:stop]
        if towers := (sums & _towers(self.values[row], parts)).any():
            chance *= IF_TOWERING
        elif not whole:
            chance = chance * IF_PATCHY if explained.sum() > 1 else 1

        below = [other for other in range(stop, len(self.values))[: EDGE + 1] if other != row]
        statistics = self._statistics_among(below, parts) if len(below) < EDGE else []
        others = self.values[[other for other in below if other not in statistics]]
        if (np.isfinite(others).mean(axis=1) >= 0.5).any():
            chance, statistics = chance * IF_PARTIAL if towers else 1, []
        if chance > CONVINCED:
            return []
        # The tax or last year's total is out of scale with the data, and marks a footer.
        far = _towers(others, parts) | (TOWERING * abs(others) < np.fmin.reduce(abs(parts)))
        is_footer = len(below) < min(EDGE, len(parts)) and _mostly(far, np.isfinite(others)).any()
        return [row, *(below if is_footer else statistics)]

    def _statistics_among(self, rows: list[int], parts: Array) -> list[int]:
        """Return the rows that hold one statistic of the parts, or sums mixed with means."""
        if not rows:
            return []
        frame = pd.DataFrame(parts)  # pandas skips the gaps without a warning
        known = [frame.sum(), frame.mean(), frame.count(), frame.min(), frame.max(), frame.median()]
        known += [spread(ddof=ddof) for spread in (frame.std, frame.var) for ddof in (0, 1)]
        statistics, found = np.array(known), []
        for row in rows:
            cells = self.values[row]
            near = np.maximum(_last_place(cells) / 2, SLACK * abs(statistics))
            same = (abs(statistics - cells) <= near)[:, np.isfinite(cells)]
            if same.size and (same.all(axis=1).any() or same[:2].any(axis=0).all()):
                found.append(row)
        return found

    def by_label(self) -> list[int]:
        """Find rows that match no sum or mean, but whose numbers bear out their label."""
        m = top = len(self.values)
        for row in self.largest:  # a total that is out of date
            if m > TOWERING + 1 and self._is_labelled(row, _TOTAL):
                towers = _towers(self.values[row], np.delete(self.values, row, 0))
                if 2 * towers.sum() >= np.isfinite(self.values[row]).sum() > 0:
                    return [row]
        # A weighted mean. In a short table, "average" may be a rating.
        if self._is_labelled(m - 1, f"{_MARGIN}|{_MEAN}" if m > EDGE else _MARGIN):
            above = pd.DataFrame(self.values[:-1])
            if not (abs(above.mean() - self.values[-1]) > above.std()).any():
                return [m - 1]
        while top > max(m - EDGE, TOWERING + 1) and self._is_labelled(top - 1, _STATISTIC):
            top -= 1
        return self._statistics_among(list(range(top, m)), self.values[:top])

    def _is_labelled(self, row: int, label: str) -> bool:
        """Tell whether the row has a word such as "Total" that is no category of its column."""
        cells = ((column.array[self.positions[row]], column) for column in self.words)
        return any(
            isinstance(cell, str) and re.search(label, cell.lower()) and column.eq(cell).sum() == 1
            for cell, column in cells
        )


def _towers(cells: Array, parts: Array) -> Mask:
    return abs(cells) > TOWERING * np.fmax.reduce(abs(parts))


def _mostly(some: Mask, among: Mask) -> Mask:
    return 2 * some.sum(axis=-1) > among.sum(axis=-1)


def _step(cells: Array) -> Array:
    """Return the largest number of which each column holds only multiples: 50 for 100 and 250."""
    unit = 10 ** (np.ceil(np.log10(np.abs(cells).max(axis=0) + 1e-290)) - 12)
    step = np.gcd.reduce(np.rint(cells / unit).astype(np.int64), axis=0) * unit
    return np.where(step > 0, step, 1)


def _last_place(cells: Array) -> Array:
    """Return the place to which each number may have been rounded: 0.1 for 87.6, 100 for 34500."""
    second_digit = 10 ** (np.floor(np.log10(np.abs(cells) + 1e-290)) - 1)
    digits = np.rint(np.nan_to_num(cells / second_digit * 1e10)).astype(np.int64)
    place = np.gcd(digits, 10**10) * second_digit / 1e10
    return np.where(cells == np.rint(cells), np.maximum(place, 1), place) * (1 + 1e-9)
