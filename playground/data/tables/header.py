"""Which row names the columns, if any does."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low
from typing import Self

from playground.data.tables.cells import is_word, number
from playground.data.tables.rows import Row

SAMPLE_ROWS = 200
COMMENT = re.compile(r"(#+|//|%) |#[^\W\d_]+ ")


def is_comment(row: Row) -> bool:
    return bool(COMMENT.match(row.cells[0])) or (
        row.cells[0] == "#" and any(map(number, row.cells))
    )


@dataclass(frozen=True)
class Shape:
    """What the usual row of a table looks like."""

    width: int
    filled: int
    numeric: tuple[int, ...]  # the columns that hold numbers

    @classmethod
    def of(cls, rows: list[Row]) -> Self:
        usual = [row for row in rows if row.filled > 1 and not is_comment(row)] or rows
        sample = usual[:: len(usual) // SAMPLE_ROWS + 1]
        [(width, _)] = Counter(len(row.cells) for row in reversed(sample)).most_common(1)
        sample = [row for row in sample if len(row.cells) == width]
        numeric = tuple(
            index
            for index, cells in enumerate(zip(*(row.cells for row in sample), strict=True))
            if sum(bool(number(cell)) for cell in cells) >= max(sum(map(is_word, cells)), 1)
        )
        return cls(width, median_low(row.filled for row in sample), numeric)

    def words(self, row: Row) -> int:
        """Count the words that stand where numbers belong."""
        return sum(is_word(row.cells[index]) for index in self.numeric if index < len(row.cells))

    def numbers(self, row: Row) -> int:
        return sum(bool(number(row.cells[i])) for i in self.numeric if i < len(row.cells))

    def is_usual(self, row: Row) -> bool:
        return row.filled >= self.filled and not is_comment(row) and not self.words(row)


def find_header(rows: list[Row], shape: Shape) -> Row | None:
    """Find the best row of names above the first usual row, or that row itself if it stands out."""
    first = next((k for k, row in enumerate(rows) if shape.is_usual(row)), 1)
    above = [row for row in rows[:first] if _could_name(row, shape)]
    if above:
        usual = filter(shape.is_usual, rows[first : first + SAMPLE_ROWS])
        values = {cell for row in usual for cell in row.cells}
        return max(above, key=lambda row: _merit(row, shape, values))
    if first < len(rows) and _stands_out(rows[first], rows[first + 1 :], shape):
        return rows[first]
    return None


def _could_name(row: Row, shape: Shape) -> bool:
    if is_comment(row):  # NumPy writes its header as a comment
        fits = len(row.cells) - (row.cells[0] == "#") == shape.width
        return fits and shape.words(row) > 0
    if not shape.numeric:  # a header with no name over the row labels
        return row.filled == shape.width - 1 > 1
    return row.filled > 1 and 2 * row.filled >= shape.filled and shape.words(row) > 0


def _merit(row: Row, shape: Shape, values: set[str]) -> tuple[int, ...]:
    """Score a row as a header.

    Names are words that differ, one for each column. Values and units in brackets are not.
    """
    names = {cell for cell in row.cells if is_word(cell) and not cell.startswith(("(", "["))}
    fits = row.filled <= shape.width
    return not is_comment(row), fits, len(names - values), row.line


def _stands_out(row: Row, below: list[Row], shape: Shape) -> bool:
    """Tell whether a row stands out as names.

    Among text, names do not come again as values. Among numbers, they are years or 0, 1, 2.
    """
    others = [other.cells for other in below if other.cells != row.cells]
    recurs = [
        any(cells[index : index + 1] == [cell] for cells in others)
        for index, cell in enumerate(row.cells)
        if index not in shape.numeric and cell
    ]
    if not shape.numeric:
        return 2 * sum(recurs) < len(recurs)
    counts = [row.cells[index] for index in shape.numeric if index < len(row.cells)]
    if any(recurs) or len(counts) < 2 or not all(re.fullmatch(r"\d{1,4}", c) for c in counts):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(counts)}
    return steps == {1} and (int(counts[0]) > 1800 or (counts[0] == "0" and len(counts) > 2))
