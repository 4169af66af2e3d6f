"""From a file's bytes to a table, with an account of how it was read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import Any

import pandas as pd

from playground.data.tables.columns import typed
from playground.data.tables.flaws import column_flaws
from playground.data.tables.layout import lay_out
from playground.data.tables.reading import Reading, Report
from playground.data.tables.rows import MAX_BYTES, gather
from playground.data.tables.text_file import ALIGNED, decode, guess_separator, split
from playground.data.tables.workbook import is_workbook, read_sheet
from playground.errors import BadInputError


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # indexed by line in the file
    asked: Reading
    used: Reading  # the same, with the guesses filled in
    report: Report
    sheets: tuple[str, ...]  # empty unless it is a workbook
    has_row_labels: bool
    flaws: dict[int, str]  # the columns that would make poor inputs or targets, and why

    @cached_property
    def names(self) -> list[str]:
        return list(self.frame.columns)

    def column(self, index: int) -> "pd.Series[Any]":
        return self.frame.iloc[:, index]

    def is_text(self, index: int) -> bool:
        return not self._is_numeric[index]

    @cached_property
    def _is_numeric(self) -> list[bool]:
        return [pd.api.types.is_numeric_dtype(kind) for kind in self.frame.dtypes]


def read(
    raw: bytes, reading: Reading, progress: Callable[[float], object] = lambda _share: None
) -> Table:
    """Read a file's table. `progress` hears roughly what share of the work is done."""
    if len(raw) > MAX_BYTES:
        raise BadInputError("The limit is 5 MB, and this table is larger.")
    report, sheets, separator = Report(), tuple[str, ...](), None
    if is_workbook(raw):
        rows, sheets, sheet = read_sheet(raw, reading.sheet)
        used = replace(reading, sheet=sheet)
    else:
        text, encoding = decode(raw, reading.encoding)
        separator = reading.separator or guess_separator(text)
        rows = gather(split(text, separator))
        if encoding == "cp1252" and not reading.encoding:
            report.notes.append("If any letters look wrong, choose another encoding.")
        used = replace(reading, separator=separator, encoding=encoding)
    progress(0.2)
    layout = lay_out(rows, reading.header, separator in ALIGNED, report)
    progress(0.4)
    frame = typed(layout, reading, separator, report, lambda share: progress(0.4 + 0.5 * share))
    used = replace(used, header=layout.header)
    flaws = column_flaws(frame, layout.has_row_labels)
    return Table(frame, reading, used, report, sheets, layout.has_row_labels, flaws)


def read_table(path: str | PathLike[str], **options: Any) -> pd.DataFrame:
    """Read a CSV, TSV, text or xlsx file, or raise a ValueError that names the cause.

    Columns of numbers are floats, missing values are NaN, and row labels become the index. Where
    the file is ambiguous, `options` settle it: they are the fields of `Reading`. The frame's
    `attrs` hold the reader's "notes", and the lines "skipped" for each reason.
    """
    try:
        with open(path, "rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInputError(f"{path} cannot be opened: {error.strerror}.") from error
    table = read(raw, Reading(**options))
    if table.report.doubts:
        raise BadInputError(" ".join(table.report.doubts))
    frame = table.frame.reset_index(drop=True)
    if table.has_row_labels:
        frame = frame.set_index(table.names[0])
    frame.attrs = {"notes": table.report.notes, "skipped": dict(table.report.skipped)}
    return frame
