"""Excel's xlsx format."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import fromstring

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import SHEET_MAIN_NS

from playground.data.tables.workbooks.sheet import Sheet, SheetRow, Unsaved, formatted

ROW, FORMULA, VALUE, MERGE = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "f", "v", "mergeCell"))


@dataclass
class Extras:
    """What openpyxl leaves out when it streams a sheet. Its other mode has no bound on memory."""

    hidden: set[int] = field(default_factory=set)
    merged: dict[int, dict[int, int]] = field(default_factory=lambda: defaultdict(dict))
    unsaved: set[tuple[int, int]] = field(default_factory=set)  # line and column, from 1


def xlsx_sheets(raw: bytes) -> list[Sheet]:
    reader = ExcelReader(BytesIO(raw), read_only=True, data_only=True)
    reader.read()
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    return [
        Sheet(each.title, each.sheet_state == "visible", _rows(reader, each, parts[each.title]))
        for each in reader.wb.worksheets
    ]


def _rows(reader: ExcelReader, sheet: Any, part: str) -> Iterator[SheetRow]:
    is_stale = b'fullCalcOnLoad="1"' in reader.archive.read(reader.parser.workbook_part_name)
    extras = _extras(reader.archive.read(part), is_stale)
    sheet.reset_dimensions()  # the size stated may be wrong
    for line, cells in enumerate(sheet.iter_rows(), 1):
        values = [
            Unsaved(cell.value) if (line, column) in extras.unsaved else _value(cell)
            for column, cell in enumerate(cells, 1)
        ]
        yield SheetRow(line, values, line in extras.hidden, extras.merged.get(line, {}))


def _value(cell: Any) -> object:
    if not isinstance(cell.value, int | float):
        return cell.value
    try:
        return formatted(cell.value, cell.number_format)
    except IndexError:  # some programs name a style that they did not save
        return cell.value


def _extras(xml: bytes, is_stale: bool) -> Extras:
    """Read them from a sheet's XML. A stale workbook asks to be calculated when it is opened."""
    root, extras, line = fromstring(xml), Extras(), 0
    results: dict[tuple[int, int], str | None] = {}  # of the formulas
    for row in root.iter(ROW):
        line = int(float(row.get("r", line + 1)))
        if row.get("hidden") in ("1", "true"):
            extras.hidden.add(line)
        for column, cell in enumerate(row, 1):
            if cell.find(FORMULA) is not None:
                place = coordinate_to_tuple(cell.attrib["r"]) if cell.get("r") else (line, column)
                results[place] = cell.findtext(VALUE) or ("" if cell.get("t") == "str" else None)
    # Programs that cannot calculate save either no result, or 0 for every formula.
    all_zero = is_stale and set(results.values()) == {"0"}
    extras.unsaved = {place for place, result in results.items() if result is None or all_zero}
    for merge in root.iter(MERGE):
        cells = CellRange(merge.attrib["ref"])
        extras.merged[cells.min_row][cells.min_col - 1] = cells.max_row
    return extras
