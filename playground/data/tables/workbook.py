"""An xlsx workbook's sheets, as rows."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from openpyxl import Workbook, load_workbook

from playground.data.tables.cells import number
from playground.data.tables.rows import MAX_BYTES, MAX_CELLS, Row, gather, too_many
from playground.errors import BadInputError

ZIP_START = b"PK\x03\x04"
OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((ZIP_START, OLD_EXCEL_START))


def unpacked_size(raw: bytes) -> int:
    """How many bytes there are to read: an archive's once unpacked, or any other file's own."""
    with suppress(BadZipFile, ValueError, NotImplementedError), ZipFile(BytesIO(raw)) as archive:
        return sum(part.file_size for part in archive.infolist())
    return len(raw)


def read_sheet(raw: bytes, sheet: int | None) -> tuple[list[Row], tuple[str, ...], int]:
    """One sheet's rows, every sheet's name, and which was read.

    Unless told, it is the first visible sheet with a table of numbers, or else the fullest.
    """
    if raw.startswith(OLD_EXCEL_START):
        raise BadInputError("This is an old or password-protected workbook. Save it as xlsx.")
    try:
        _check_size(raw)
        with closing(load_workbook(BytesIO(raw), read_only=True, data_only=True)) as workbook:
            rows, index = _chosen_sheet(workbook, sheet)
            return _padded(rows), tuple(each.title for each in workbook.worksheets), index
    except BadInputError:
        raise
    except Exception as error:  # a damaged archive can fail in any of the libraries beneath
        raise BadInputError("This is not an xlsx workbook, or it is damaged.") from error


def _check_size(raw: bytes) -> None:
    if (unpacked := unpacked_size(raw)) > MAX_BYTES:
        raise BadInputError(
            f"The limit is 5 MB once unpacked, and this workbook has {unpacked / 2**20:.1f}. "
            "Save the sheet as CSV, which is smaller."
        )


def _chosen_sheet(workbook: Workbook, sheet: int | None) -> tuple[list[Row], int]:
    sheets = workbook.worksheets
    if sheet is not None and sheet not in range(len(sheets)):
        raise BadInputError(f"sheet must be from 0 to {len(sheets) - 1} for this workbook.")
    visible = [k for k, each in enumerate(sheets) if each.sheet_state == "visible"]
    budget = iter(range(MAX_CELLS))  # one item for each cell that may be read, in all the sheets
    tried = []
    for index in visible if sheet is None else [sheet]:
        sheets[index].reset_dimensions()  # the size stated may be wrong
        rows = gather(_rows(sheets[index].iter_rows(values_only=True), budget))
        if sum(row.filled > 1 and any(map(number, row.cells)) for row in rows[:50]) > 3:
            return rows, index
        tried.append((rows, index))
    return max(tried, key=lambda each: sum(row.filled > 1 for row in each[0]))


def _rows(values: Iterable[tuple[object, ...]], budget: Iterator[int]) -> Iterator[Row]:
    """Empty cells count too: a tiny file can put its last cell very far away."""
    for line, row in enumerate(values, 1):
        cells = [_spelled(value) for value, _ in zip(row, budget, strict=False)]
        if next(budget, None) is None:
            raise too_many(MAX_CELLS, "cells")
        while cells and not cells[-1]:
            cells.pop()
        yield Row(line, cells)


def _spelled(value: object) -> str:
    """A stored number is never in doubt, so 1.234 is spelled 1.2340."""
    text = "" if value is None else str(value)
    if isinstance(value, datetime):
        return text.removesuffix(" 00:00:00")
    if isinstance(value, float) and (found := number(text)) and found.is_ambiguous:
        return text + "0"
    return text


def _padded(rows: list[Row]) -> list[Row]:
    width = max((len(row.cells) for row in rows), default=0)
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]
