"""Excel's older xls format."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from io import StringIO
from typing import Any

import xlrd

from playground.data.tables.workbooks.sheet import (
    Sheet,
    SheetRow,
    Unsaved,
    formatted,
    whole_if_possible,
)


def xls_sheets(raw: bytes) -> list[Sheet]:
    book = xlrd.open_workbook(
        file_contents=raw, formatting_info=True, ragged_rows=True, logfile=StringIO()
    )
    return [Sheet(each.name, not each.visibility, _rows(book, each)) for each in book.sheets()]


def _rows(book: Any, sheet: Any) -> Iterator[SheetRow]:
    merged: dict[int, dict[int, int]] = defaultdict(dict)
    for top, past_bottom, left, _ in sheet.merged_cells:
        merged[top][left] = past_bottom
    unsaved = _unsaved_columns(sheet)
    for index in range(sheet.nrows):
        values = [_value(book, cell) for cell in sheet.row(index)]
        values = [Unsaved() if v == "" and k in unsaved else v for k, v in enumerate(values)]
        is_hidden = index in sheet.rowinfo_map and bool(sheet.rowinfo_map[index].hidden)
        yield SheetRow(index + 1, values, is_hidden, merged.get(index, {}))


def _unsaved_columns(sheet: Any) -> set[int]:
    """Find the columns that hold only a name. There, an empty text is an uncalculated formula."""
    filled = Counter(
        column
        for index in range(sheet.nrows)
        for column, value in enumerate(sheet.row_values(index))
        if value != ""
    )
    return {column for column, count in filled.items() if count == 1}


def _value(book: Any, cell: Any) -> object:
    match cell.ctype:
        case xlrd.XL_CELL_TEXT:
            return cell.value
        case xlrd.XL_CELL_NUMBER:
            style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
            return formatted(whole_if_possible(cell.value), (style and style.format_str) or "")
        case xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if cell.value < 1 else moment
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
    return None
