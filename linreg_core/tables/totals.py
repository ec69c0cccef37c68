"""Find the rows that summarise others. Fitted as data, a total would decide the whole model.

A label proves little: "average" may be a rating, and a total may be called anything. So the
numbers are judged, by how seldom an honest row would match a sum or a mean so closely.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..checks.inputs import Array

EDGE = 8  # a block of summaries above or below the data has at most this many rows
MOST_GROUPS = 60  # and a block with the total of each group, this many
MOST_COLUMNS = 30  # more would add time, but no certainty
SLACK = 1e-4  # a total of numbers that were rounded for display can be off by this share
TOWERING = 3  # a total is this many times any of its parts, unless they are few or very uneven

# The chance of so close a match in an honest row, below which we are:
SUSPICIOUS, CONVINCED, CERTAIN = 2e-2, 1e-3, 1e-6

_TOTAL = re.compile(
    r"(?i)\b((sub)?totals?|totale|totaal|sum|summe|summa|somme|suma|(ins)?gesamt|итого|合計|合计)\b"
)
_MEAN = re.compile(r"(?i)\b(average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|平均)\b")
_MARGIN = re.compile(r"(?i)^(all|grand total)$")  # what pandas and Excel call a pivot table's end
_STATISTIC = re.compile(r"(?i)\b(median|m(in|ax)(imum)?|lowest|highest|count|std?|st\.? ?dev)\b")


class _Match(NamedTuple):
    """How a row compares with its supposed parts: the other rows from `start` to `stop`."""

    row: int
    start: int
    stop: int
    sums: NDArray[np.bool_]  # the cells that equal their column's sum
    means: NDArray[np.bool_]
    chance: float


def find_summaries(table: pd.DataFrame) -> list[int]:
    """Return the positions of the rows of totals, subtotals, averages and the like."""
    columns = [column for _, column in table.items()]
    numbers = [column for column in columns if column.dtype.kind in "iuf"][:MOST_COLUMNS]
    if not numbers:
        return []
    words = [column for column in columns if column.dtype.kind == "O"]
    values = np.empty((len(table), len(numbers)), order="F")
    for j, column in enumerate(numbers):
        values[:, j] = column.to_numpy(float, na_value=np.nan)
    left, found = np.arange(len(table)), []
    with np.errstate(all="ignore"):
        for _ in range(EDGE):
            rows = _Judge(values, words[:MOST_COLUMNS], left).summaries() if len(values) > 2 else []
            if not rows:
                break
            found += left[rows].tolist()
            values, left = np.delete(values, rows, 0), np.delete(left, rows)
    return sorted(found)


class _Judge:
    def __init__(self, values: Array, words: list[pd.Series], positions: NDArray[np.intp]):
        self.values, self.words, self.positions = values, words, positions
        self.filled = np.isfinite(values)
        self.parts = values if self.filled.all() else np.where(self.filled, values, 0)
        m = len(values)
        ends = {*range(min(EDGE, m)), *range(max(m - EDGE, 0), m)}
        largest = {int(np.abs(column).argmax()) for column in self.parts.T}
        self.suspects = np.array(sorted(ends | largest))
        self.step = _step(self.parts[self.suspects])

    def summaries(self) -> list[int]:
        """Return one summary row and those that go with it, or nothing."""
        totals = filter(None, map(self._confirm, self._matches()))
        return (
            self._subtotals(1)
            or self._subtotals(-1)
            or next(totals, [])
            or self._totals_by_group(1)
            or self._totals_by_group(-1)
            or self._stale_total()
            or self._inexact_mean()
            or self._named_statistics()
        )

    def _subtotals(self, direction: int) -> list[int]:
        """Find rows that each add up the rows since the last, and so divide the whole table."""
        parts, filled = self.parts[::direction], self.filled[::direction]
        found, start, chance = [], 0, 1.0
        while start < len(parts) - 1:
            for reach in (32, 1024):  # most groups are small, so look close by first
                group = parts[start + 1 : start + reach]
                off = np.abs(group - parts[start : start + len(group)].cumsum(axis=0))
                adds_up = off < SLACK * np.abs(group)
                hits = 2 * adds_up.sum(axis=1) > filled[start + 1 : start + reach].sum(axis=1)
                if hits.any():
                    break
            else:
                break
            at = int(hits.argmax())
            if at:  # a row that only repeats the one before proves nothing
                chance *= np.fmin(self.step / np.abs(group[at]), 1)[adds_up[at]].prod()
            found.append(start + 1 + at)
            start = found[-1] + 1
            if len(found) > EDGE and chance > CONVINCED:
                break
        if len(found) < 2 or len(parts) - start > min(EDGE, start / 2) or chance > CONVINCED:
            return []
        return np.arange(len(parts))[::direction][found].tolist()

    def _totals_by_group(self, direction: int) -> list[int]:
        """Find a block at one end whose rows together add up to all the others."""
        parts = self.parts[::direction]
        blocks = parts[: min(MOST_GROUPS, len(parts) // TOWERING)].cumsum(axis=0)
        off = np.abs(parts.sum(axis=0) - 2 * blocks)
        adds_up = off < SLACK * np.abs(blocks)
        chance = np.where(adds_up, (off + self.step) / np.abs(blocks), 1).prod(axis=1)
        mostly = 2 * adds_up.sum(axis=1) > self.filled[::direction][:1].sum()
        for size in np.flatnonzero(mostly & (chance < CONVINCED)) + 1:
            # 15 to 20 add up to 1 to 14, but do not stand out. One row is for `_confirm` to judge.
            stands_out = np.abs(parts[:size]).max(axis=0) > 2 * np.abs(parts[size:]).max(axis=0)
            if size > 1 and stands_out[adds_up[size - 1]].any():
                return np.arange(len(parts))[::direction][:size].tolist()
        return []

    def _matches(self) -> Iterator[_Match]:
        """Compare each suspect with all other rows, less a few at an end, and with each side."""
        m, suspects = len(self.values), self.suspects.tolist()
        trims = range(1, min(EDGE, m - 1))
        spans = [(0, m), *((trim, m) for trim in trims), *((0, m - trim) for trim in trims)]
        pairs = np.empty((len(suspects), len(spans) + 2, 2), int)
        pairs[:, :-2], pairs[:, -2:] = spans, [[(0, row), (row + 1, m)] for row in suspects]
        rows, (starts, stops) = self.suspects.repeat(len(spans) + 2), pairs.reshape(-1, 2).T
        cuts = np.unique(pairs)
        first, last = cuts.searchsorted(starts), cuts.searchsorted(stops)
        inside = ((starts <= rows) & (rows < stops))[:, None]

        def add_up(cells: NDArray[Any], power: int = 1) -> Array:
            columns = (column if power == 1 else column**power for column in cells.T)  # one by one
            pieces = np.array([np.add.reduceat(each, cuts[:-1], dtype=float) for each in columns]).T
            running = np.vstack([0 * pieces[0], pieces.cumsum(axis=0)])
            return running[last] - running[first] - np.where(inside, cells[rows] ** power, 0)

        cells, sums, counts = self.values[rows], add_up(self.parts), add_up(self.filled)
        place = _last_place(self.values[self.suspects]).repeat(len(spans) + 2, axis=0)
        off_sum, off_mean = np.abs(cells - sums), np.abs(cells - sums / counts)
        drift = np.maximum(self.step, np.minimum(place, 1)) * np.sqrt(counts) / 2
        leeway = np.clip(drift, SLACK * np.abs(sums), SUSPICIOUS * np.abs(sums))
        is_sum = off_sum <= np.maximum(leeway, place / 2)
        is_mean = ~is_sum & (off_mean <= place / 2)

        spread = np.sqrt(np.fmax(add_up(self.parts, 2) / counts - (sums / counts) ** 2, 0))
        telling_sum = is_sum & (add_up(self.parts != 0) > 2)
        chances = np.where(telling_sum, (off_sum + self.step) / np.abs(sums), 1)
        chances = np.where(is_mean, (off_mean + np.maximum(self.step, place / 2)) / spread, chances)
        chance = np.fmin(chances, 1).prod(axis=1, where=cells != 0)  # zeros come easily
        # A label can make up for a weak match, but not for one that leaves most cells unexplained.
        mostly = 2 * (is_sum | is_mean).sum(axis=1) > self.filled[rows].sum(axis=1)
        hopeful = np.flatnonzero((mostly | telling_sum.any(axis=1)) & (counts.max(axis=1) > 1))
        for i in hopeful[np.argsort(chance[hopeful], kind="stable")][: 2 * EDGE]:
            yield _Match(rows[i], starts[i], stops[i], is_sum[i], is_mean[i], chance[i])

    def _confirm(self, match: _Match) -> list[int]:
        """Return the row and its companions, if it does summarise its supposed parts."""
        row, start, stop, sums, means, chance = match
        labelled = self._is_labelled(row, _TOTAL if sums.any() else _MEAN)
        if chance > SUSPICIOUS and not labelled:
            return []
        m, filled, explained = len(self.values), self.filled[row], sums | means
        parts = np.r_[self.values[start : min(row, stop)], self.values[max(row + 1, start) : stop]]
        towers = (sums & (abs(self.values[row]) > TOWERING * np.fmax.reduce(abs(parts)))).any()
        whole = explained[filled].all() and len(parts) > TOWERING

        rest = [r for r in [*range(start)[: EDGE + 1], *range(stop, m)[: EDGE + 1]] if r != row]
        companions = self._statistics_among(rest, parts) if len(rest) < EDGE else []
        others = [r for r in rest if r not in companions]
        if any(self.filled[r].mean() >= 0.5 for r in others):
            # Rows were added after the total, or it is the total of one group.
            sure = chance < (SUSPICIOUS if labelled else CERTAIN) and towers
            companions = []
        elif labelled:
            sure = towers or 2 * explained.sum() > filled.sum()
        elif sums.any():
            several = sums.sum() > 1 and chance < CERTAIN and len(parts) > TOWERING
            sure = towers or several or (whole and chance < CONVINCED)
        else:  # an honest row can sit at the centre of the data, but then it is among the others
            apart = row <= start or row >= stop - 1
            sure = whole and apart and means.sum() > 1 and chance < CONVINCED
        if sure and len(rest) < min(EDGE, len(parts)) and self._any_out_of_scale(others, parts):
            return [row, *rest]  # a footer, such as the tax or last year's total
        return [row, *companions] if sure else []

    def _any_out_of_scale(self, rows: list[int], parts: Array) -> bool:
        """Tell whether a row is far larger or smaller than all the parts, in most of its cells."""
        sizes, usual = np.abs(self.values[rows]), np.abs(parts)
        smallest, largest = np.fmin.reduce(usual), np.fmax.reduce(usual)
        far = (sizes > TOWERING * largest) | (sizes < smallest / TOWERING)
        return bool((2 * far.sum(axis=1) > self.filled[rows].sum(axis=1)).any())

    def _statistics_among(self, rows: list[int], parts: Array) -> list[int]:
        """Return the rows that hold one statistic of the parts, or sums mixed with means."""
        if not rows:
            return []
        frame = pd.DataFrame(parts)  # pandas skips the gaps without a warning
        known = [frame.sum(), frame.mean(), frame.count(), frame.min(), frame.max(), frame.median()]
        known += [spread(ddof=ddof) for spread in (frame.std, frame.var) for ddof in (0, 1)]
        statistics, found = np.array(known), []
        for row in rows:
            cells, filled = self.values[row], self.filled[row]
            near = np.maximum(_last_place(cells) / 2, SLACK * np.abs(statistics))
            same = (np.abs(statistics - cells) <= near)[:, filled]
            if filled.any() and (same.all(axis=1).any() or same[:2].any(axis=0).all()):
                found.append(row)
        return found

    def _stale_total(self) -> list[int]:
        """Find a row called a total that dwarfs the rest, though they no longer add up to it."""
        sizes = np.abs(self.parts[self.suspects])
        row = int(self.suspects[np.bincount(sizes.argmax(axis=0)).argmax()])
        if len(self.values) <= TOWERING + 1 or not self._is_labelled(row, _TOTAL):
            return []
        others = np.abs(np.delete(self.parts, row, 0)).max(axis=0)
        dwarfs = np.abs(self.parts[row]) > TOWERING * others
        return [row] if 2 * dwarfs[self.filled[row]].sum() >= self.filled[row].sum() > 0 else []

    def _inexact_mean(self) -> list[int]:
        """Find a last row called an average that is near the mean, as a weighted one would be."""
        last = len(self.values) - 1
        is_average = last >= EDGE and self._is_labelled(last, _MEAN)  # else it may be a rating
        if not (is_average or self._is_labelled(last, _MARGIN)):
            return []
        above = pd.DataFrame(self.values[:last])
        is_far = (above.mean() - self.values[last]).abs() > above.std()
        return [] if is_far.any() else [last]

    def _named_statistics(self) -> list[int]:
        """Find last rows such as "Median" and "Max" that hold a statistic of those above."""
        m = top = len(self.values)
        while top > max(m - EDGE, TOWERING + 1) and self._is_labelled(top - 1, _STATISTIC):
            top -= 1
        return self._statistics_among(list(range(top, m)), self.values[:top])

    def _is_labelled(self, row: int, label: re.Pattern[str]) -> bool:
        """Tell whether the row has a word such as "Total" that is no category of its column."""
        for column in self.words:
            cell = column.array[self.positions[row]]
            if isinstance(cell, str) and label.search(cell) and (column == cell).sum() == 1:
                return True
        return False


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
