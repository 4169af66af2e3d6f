"""A file's rows of cells before any is understood, and how many there may be."""

from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import normalize

from playground.data.own import MAX_ROWS
from playground.data.tables.reading import Reading
from playground.errors import BadInputError

MAX_BYTES = 5 * 2**20
MAX_COLUMNS = 1000
MAX_CELLS = MAX_BYTES // 2  # as many as the largest text file can fill
MAX_SAMPLED_ROWS = 200_000
SPARE_ROWS = 1000  # for titles, headers and notes
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
TOO_MANY_ROWS = f"The limit is {MAX_ROWS:,} rows, and this table has more."


class TooManyRowsError(BadInputError):
    """The table is over the limit of rows, and no sample was asked for."""


class Row(NamedTuple):
    line: int  # counted from 1, as an editor or a spreadsheet does
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


def tidy(cell: str) -> str:
    """Remove stray spaces, and give each accent one spelling."""
    if not cell.isascii():
        cell = normalize("NFC", cell.translate(INVISIBLE))
    return " ".join(cell.split())


def gather(rows: Iterable[Row], reading: Reading) -> list[Row]:
    """Collect and tidy the rows that are not blank. Stop as soon as a limit is passed."""
    kept, widest = list[Row](), 0
    for line, cells in rows:
        if not any(cells) or not any(cells := [tidy(cell) for cell in cells]):
            continue
        kept.append(Row(line, cells))
        widest = max(widest, len(cells))
        if widest > MAX_COLUMNS:
            raise BadInputError(f"The limit is {MAX_COLUMNS:,} columns, and line {line} has more.")
        if len(kept) * widest > MAX_CELLS:
            raise too_many(MAX_CELLS, "cells")
        if reading.sample_seed is None and len(kept) > MAX_ROWS + SPARE_ROWS:
            raise TooManyRowsError(TOO_MANY_ROWS)
        if len(kept) > MAX_SAMPLED_ROWS + SPARE_ROWS:
            raise too_many(MAX_SAMPLED_ROWS, "rows to take a sample from")
    return kept


def too_many(most: int, what: str) -> BadInputError:
    return BadInputError(f"The limit is {most:,} {what}, and this table has more.")
