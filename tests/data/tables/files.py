"""Small workbooks in each format, made from one description."""

from io import BytesIO
from typing import NamedTuple
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import xlwt
from openpyxl import Workbook


class Styled(NamedTuple):
    value: float
    number_format: str = "0%"


def is_formula(value):
    return isinstance(value, str) and value.startswith("=")


# In each maker, `hidden` holds lines, and `merged` holds (first line, last line, column from 0).
def xlsx(rows, hidden=(), merged=()):
    book, file = Workbook(), BytesIO()
    sheet = book.active
    for line, row in enumerate(rows, 1):
        sheet.row_dimensions[line].hidden = line in hidden
        for column, value in enumerate(row, 1):
            cell = sheet.cell(line, column)
            if isinstance(value, Styled):
                cell.value, cell.number_format = value
            else:
                cell.value = value
    for first, last, column in merged:
        sheet.merge_cells(None, first, column + 1, last, column + 1)
    book.save(file)
    return file.getvalue()


def xls(rows, hidden=(), merged=()):
    book, file = xlwt.Workbook(), BytesIO()
    sheet = book.add_sheet("Sheet", cell_overwrite_ok=True)
    for first, last, column in merged:
        sheet.merge(first - 1, last - 1, column, column)
    for index, row in enumerate(rows):
        sheet.row(index).hidden = index + 1 in hidden
        for column, value in enumerate(row):
            if isinstance(value, Styled):
                style = xlwt.easyxf(num_format_str=value.number_format)
                sheet.write(index, column, value.value, style)
            else:
                sheet.write(index, column, xlwt.Formula(value[1:]) if is_formula(value) else value)
    book.save(file)
    return file.getvalue()


def ods(rows, hidden=(), merged=()):
    heights = {(first, column): last - first + 1 for first, last, column in merged}
    body = ""
    for line, row in enumerate(rows, 1):
        body += (
            f'<table:table-row table:visibility="{"collapse" if line in hidden else "visible"}">'
        )
        body += "".join(ods_cell(value, heights.get((line, k), 1)) for k, value in enumerate(row))
        body += '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    empty = '<table:table-cell table:number-columns-repeated="16384"/>'
    return ods_of(body + ods_repeated_row(empty, 1_000_000))


def ods_repeated_row(cells, count):
    return f'<table:table-row table:number-rows-repeated="{count}">{cells}</table:table-row>'


def ods_cell(value, height=1):
    start = f'<table:table-cell table:number-rows-spanned="{height}"'
    if value is None:
        return "<table:table-cell/>"
    if is_formula(value):
        return f'{start} table:formula="of:{value}"/>'
    if isinstance(value, str):
        text = f"<text:p>{escape(value)}</text:p>"
        return f'{start} office:value-type="string">{text}</table:table-cell>'
    if isinstance(value, Styled):
        return f'{start} office:value-type="percentage" office:value="{value.value}"/>'
    return f'{start} office:value-type="float" office:value="{value}"/>'


def ods_of(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def rewritten(archive_bytes, old, new):
    """The same archive, with `old` replaced in every part."""
    file = BytesIO()
    with ZipFile(BytesIO(archive_bytes)) as before, ZipFile(file, "w", ZIP_DEFLATED) as after:
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new))
    return file.getvalue()
