"""OpenDocument's ods format, which LibreOffice saves."""

from collections.abc import Iterator
from decimal import Decimal
from io import BytesIO
from typing import Any

from odfdo import Document

from playground.data.tables.rows import MAX_CELLS, MAX_COLUMNS, too_many
from playground.data.tables.workbooks.sheet import (
    Percent,
    Sheet,
    SheetRow,
    Unsaved,
    padded,
    whole_if_possible,
)

ROWS = "descendant::table:table-row"  # some are inside groups
CELLS = "table:table-cell|table:covered-table-cell"
TRUTHS = {"of:=TRUE()": True, "of:=FALSE()": False}
# A cell's words, without its comment or its links' addresses, and the elements that part them.
TEXT = "text:p|text:p//text()|text:p//text:s|text:p//text:tab|text:p//text:line-break"


def ods_sheets(raw: bytes) -> list[Sheet]:
    document = Document(BytesIO(raw))
    return [
        Sheet(
            table.name or "", not table.style or document.get_table_displayed(index), _rows(table)
        )
        for index, table in enumerate(document.body.tables)
    ]


def _rows(table: Any) -> Iterator[SheetRow]:
    """Spell out repeated rows and cells, except the empty ones that fill the rest of a sheet."""
    line = 1
    for row in table.get_elements(ROWS):
        values: list[object] = []
        heights, column = {}, 0
        for cell in row.get_elements(CELLS):
            repeats = cell.repeated or 1
            if (value := _value(cell)) is not None and len(values) <= MAX_COLUMNS:
                values += [None] * min(column - len(values), MAX_COLUMNS)
                values += [value] * min(repeats, MAX_COLUMNS + 1)  # one more is refused later
                if height := cell.get_attribute("table:number-rows-spanned"):
                    heights[column] = int(height)
            column += repeats
        is_hidden = row.get_attribute("table:visibility") in ("collapse", "filter")
        repeats = row.repeated or 1
        if repeats * len(values) > MAX_CELLS:
            raise too_many(MAX_CELLS, "cells")
        for each in range(line, line + repeats) if values else ():
            merged_to = {column: each + height - 1 for column, height in heights.items()}
            yield SheetRow(each, values, is_hidden, merged_to)
        line += repeats


def _value(cell: Any) -> object:
    kind = cell.type
    if kind in (None, "string"):
        text = _text(cell)
        if not text and kind is None and cell.formula and not cell.children:
            return Unsaved()
        return text or None
    if cell.formula in TRUTHS:  # LibreOffice may save these as the numbers 1 and 0
        return TRUTHS[cell.formula]
    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return value
    number = whole_if_possible(float(value))
    return Percent(number) if kind == "percentage" else padded(number, _text(cell))


def _text(cell: Any) -> str:
    return "".join(part if isinstance(part, str) else " " for part in cell.xpath(TEXT)).strip()
