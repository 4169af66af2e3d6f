"""Excel workbooks in which text stays text."""

import re
from collections.abc import Iterable
from io import BytesIO
from typing import Any

from openpyxl import Workbook

from playground.data.tables.workbooks.sheet import Percent

NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
NOT_IN_TITLE = re.compile(r"[\\*?:/\[\]]")


def xlsx_bytes(rows: Iterable[Iterable[Any]], title: str) -> bytes:
    """Write one sheet. Numbers and dates keep their type, and no text becomes a formula."""
    book, file = Workbook(), BytesIO()
    sheet = book.worksheets[0]
    sheet.title = NOT_IN_TITLE.sub(" ", title)[:31] or "Marks"
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, Percent):
                sheet.cell(line, column, value.fraction).number_format = "0.00%"
            elif not isinstance(value, str):
                sheet.cell(line, column, value)
            elif value:
                sheet.cell(line, column, NOT_IN_XML.sub("\ufffd", value)).data_type = "s"
    book.save(file)
    return file.getvalue()
