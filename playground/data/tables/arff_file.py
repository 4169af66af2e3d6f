"""Weka's ARFF format, which declares its columns above the data."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

import arff

from playground.data.tables.cells import unambiguous
from playground.data.tables.layout import Layout, declared_layout
from playground.data.tables.reading import Reading, Report
from playground.data.tables.rows import Row, gather
from playground.errors import BadInputError

RELATION = re.compile(r"(?:\s*+%[^\r\n]*+)*+\s*+@relation\s", re.IGNORECASE)
# The library knows neither dates nor ranges, cuts integers short, and wants a space after a key.
RESPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"^\s*(@relation)\s.*", r"\1 table"),
        (r"^\s*(@attribute)\s+", r"\1 "),
        (r"""^(@attribute (?:'[^']*'|"[^"]*"|[^\s'"]+))\s+(?:date|string)\b.*""", r"\1 string"),
        (
            r"""^(@attribute (?:'[^']*'|"[^"]*"|[^\s'"]+))\s+(?:integer|real|numeric)\b.*""",
            r"\1 numeric",
        ),
    )
]


def is_arff(text: str) -> bool:
    return bool(RELATION.match(text))


def read_arff(text: str, reading: Reading, report: Report) -> tuple[Layout, tuple[int, ...]]:
    """Read the table, and which of its columns are declared as text."""
    line = 0

    def lines() -> Iterator[str]:
        nonlocal line
        for content in StringIO(text, newline=None):
            line += 1
            for pattern, plain in RESPELLINGS if "@" in content else ():
                content = pattern.sub(plain, content)  # noqa: PLW2901
            yield content

    try:
        found = arff.load(lines(), return_type=arff.DENSE_GEN)
        rows = gather((Row(line, list(map(_spelled, row))) for row in found["data"]), reading)
    except BadInputError:
        raise
    except (arff.ArffException, ValueError, IndexError, csv.Error) as error:
        raise BadInputError(
            f"Line {line} of this ARFF file cannot be read. Each @attribute needs a name and a "
            "type, and each row after @data one value of that type for every attribute."
        ) from error
    names, kinds = [name for name, _ in found["attributes"]], found["attributes"]
    as_text = tuple(index for index, (_, kind) in enumerate(kinds) if kind != "NUMERIC")
    return declared_layout(names, rows, reading, report), as_text


def _spelled(value: object) -> str:
    if isinstance(value, float):
        return unambiguous(str(value))
    return "?" if value is None else str(value)
