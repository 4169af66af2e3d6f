"""CSV files that a spreadsheet opens safely: text stays text, and numbers keep every digit."""

import csv
import re
from collections.abc import Iterable
from io import StringIO
from math import isnan
from numbers import Integral, Real

FORMULA_MARKS = ("=", "+", "-", "@")
ONLY_DIGITS = re.compile(r"[+-][\d .,%-]*")  # a signed number, a dash or a phone number


def csv_bytes(header: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    """Write rows as CSV.

    None and NaN are empty cells. The byte-order mark tells Excel that η is UTF-8.
    """
    text = StringIO()
    # Text is quoted, so a spreadsheet that splits at semicolons finds no formula inside it either.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_cell, row) for row in (header, *rows))
    return text.getvalue().encode("utf-8-sig")


def returned_csv(rows: Iterable[Iterable[object]], separator: str, *, has_mark: bool) -> bytes:
    """Write a user's own table again, with a byte-order mark if asked.

    Its cells are text, and only those that could be a formula are changed.
    """
    text = StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(v if ONLY_DIGITS.fullmatch(str(v)) else _cell(v) for v in row)
    return text.getvalue().encode("utf-8-sig" if has_mark else "utf-8")


def _cell(value: object) -> int | float | str:
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return "" if isnan(value) else float(value)
    text = "" if value is None else str(value)
    is_formula = text.lstrip().startswith(FORMULA_MARKS) or text.startswith(("\t", "\r"))
    return f"'{text}" if is_formula else text
