"""A workbook's sheet, as the rows of text that its CSV would hold."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from io import BytesIO
from zipfile import ZipFile

from playground.data.tables.cells import number, unambiguous
from playground.data.tables.layout import Layout
from playground.data.tables.reading import Reading, Report, at_lines, counted, quoted
from playground.data.tables.rows import MAX_BYTES, MAX_CELLS, Row, gather, too_many
from playground.data.tables.workbooks.ods import ods_sheets
from playground.data.tables.workbooks.sheet import Percent, Sheet, SheetRow, Unsaved
from playground.data.tables.workbooks.xls import xls_sheets
from playground.data.tables.workbooks.xlsx import xlsx_sheets
from playground.errors import BadInputError

ZIP_START = b"PK\x03\x04"
XLS_START = b"\xd0\xcf\x11\xe0"
DAMAGED = "This is not an xlsx, xls or ods workbook, or it is damaged or password-protected."
UNSAVED = (
    "formulas with no saved value. Open the file in a spreadsheet, recalculate it and save it."
)


@dataclass
class SheetText:
    """One sheet's cells as text, and what the text does not show."""

    index: int
    rows: list[Row] = field(default_factory=list)
    stored: set[str] = field(default_factory=set)  # the cells that were numbers, not typed text
    hidden: set[int] = field(default_factory=set)  # lines
    merged: set[int] = field(default_factory=set)  # lines that took a value from a merged cell
    unsaved: dict[int, set[int]] = field(default_factory=dict)  # column: lines


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((ZIP_START, XLS_START))


def read_sheet(raw: bytes, reading: Reading) -> tuple[SheetText, tuple[str, ...]]:
    """Read one sheet, and every sheet's name.

    Unless told, it is the first visible sheet with a table of numbers, or else the fullest.
    """
    try:
        sheets = sheets_of(raw)
        return _chosen_sheet(sheets, reading), tuple(each.name for each in sheets)
    except BadInputError:
        raise
    except Exception as error:  # a damaged file can fail in any of the libraries beneath
        raise BadInputError(DAMAGED) from error


def report_sheet(sheet: SheetText, layout: Layout, report: Report) -> None:
    """Tell of the table's hidden rows, merged cells and uncalculated formulas."""
    lines = set(layout.lines)
    if hidden := sorted(sheet.hidden & lines):
        report.notes.append(
            f"{counted(len(hidden), 'hidden row')} included, as in the sheet's CSV "
            f"({at_lines(hidden)})."
        )
    if merged := sorted(sheet.merged & lines):
        report.notes.append(f"Merged cells are repeated in each row ({at_lines(merged)}).")
    names = next((row.cells for row in sheet.rows if row.line == layout.header), [])
    for column, unsaved in sorted(sheet.unsaved.items()):
        if unsaved & lines:
            name = "".join(names[column : column + 1]) or f"column {column + 1}"
            report.doubts.append(f"{quoted(name)} holds {UNSAVED}")


def sheets_of(raw: bytes) -> list[Sheet]:
    if raw.startswith(XLS_START):  # which is not packed
        return xls_sheets(raw)
    with ZipFile(BytesIO(raw)) as archive:
        sizes = [(part.filename, part.file_size) for part in archive.infolist()]
    if (unpacked := sum(size for _, size in sizes)) > MAX_BYTES:
        raise BadInputError(
            f"The limit is 5 MB once unpacked, and this workbook has {unpacked / 2**20:.1f}. "
            "Save the sheet as CSV, which is smaller."
        )
    return ods_sheets(raw) if "content.xml" in dict(sizes) else xlsx_sheets(raw)


def _chosen_sheet(sheets: list[Sheet], reading: Reading) -> SheetText:
    if reading.sheet is not None and reading.sheet not in range(len(sheets)):
        raise BadInputError(f"sheet must be from 0 to {len(sheets) - 1} for this workbook.")
    visible = [k for k, each in enumerate(sheets) if each.is_visible]
    budget = iter(range(MAX_CELLS))  # one item for each cell that may be read, in all the sheets
    tried = []
    for index in visible if reading.sheet is None else [reading.sheet]:
        text = SheetText(index)
        rows = _spelled_rows(sheets[index].rows, reading, budget, text)
        text.rows = _padded(gather(rows, reading))
        if sum(row.filled > 1 and any(map(number, row.cells)) for row in text.rows[:50]) > 3:
            return text
        tried.append(text)
    return max(tried, key=lambda each: sum(row.filled > 1 for row in each.rows))


def _spelled_rows(
    rows: Iterator[SheetRow], reading: Reading, budget: Iterator[int], text: SheetText
) -> Iterator[Row]:
    """Spell each row's values, and note in `text` what the spelling loses."""
    merges: dict[int, tuple[int, str]] = {}  # column: the merged cell's last line, and its text
    for line, values, is_hidden, merged_to in rows:
        # Empty cells count too: a tiny file can put its last cell very far away.
        cells = [_spelled(value, reading) for value, _ in zip(values, budget, strict=False)]
        if next(budget, None) is None:
            raise too_many(MAX_CELLS, "cells")
        for column, value in enumerate(values):
            if isinstance(value, float | Percent):
                text.stored.add(cells[column])
            elif isinstance(value, Unsaved):
                text.unsaved.setdefault(column, set()).add(line)
        if is_hidden:
            text.hidden.add(line)
        if reading.fill_merged and any(cells):
            merges = {column: merge for column, merge in merges.items() if line <= merge[0]}
            for column, (_, label) in merges.items():
                cells += [""] * (column + 1 - len(cells))
                cells[column] = label
                text.merged.add(line)
            merges |= {
                k: (last, cells[k]) for k, last in merged_to.items() if any(cells[k : k + 1])
            }
        while cells and not cells[-1]:
            cells.pop()
        yield Row(line, cells)


def _spelled(value: object, reading: Reading) -> str:
    if isinstance(value, Unsaved):
        value = value.placeholder
    if isinstance(value, Percent):
        if not reading.percent_as_fraction:
            return unambiguous(f"{Decimal(str(value.fraction)).scaleb(2):f}") + "%"
        value = value.fraction
    text = "" if value is None else str(value)
    if isinstance(value, datetime):
        return text.removesuffix(" 00:00:00")
    return unambiguous(text) if isinstance(value, float) else text


def _padded(rows: list[Row]) -> list[Row]:
    width = max((len(row.cells) for row in rows), default=0)
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]
