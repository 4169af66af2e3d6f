"""Columns of cells become columns of numbers or of text."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import pandas as pd

from playground.data.tables.cells import MISSING, Number, is_gap, number
from playground.data.tables.layout import Layout
from playground.data.tables.reading import Reading, Report, at_lines, quoted

Numbers = dict[str, Number]  # a column's distinct cells that are numbers


def typed(
    layout: Layout,
    reading: Reading,
    separator: str | None,
    report: Report,
    progress: Callable[[float], object],
) -> pd.DataFrame:
    """The table, indexed by line. A workbook has no separator."""
    parse = cache(number)  # a large table repeats its cells
    found: list[Numbers] = []
    for index, cells in enumerate(layout.columns):
        found.append({} if index in reading.text else _numbers(cells, parse))
        progress(len(found) / len(layout.columns))
    # A workbook's stored numbers say nothing of how its text was typed.
    usual_mark = _mark(n for column in found for n in column.values()) if separator else None
    columns, lines = {}, pd.Index(layout.lines)
    for name, cells, numbers in zip(layout.names, layout.columns, found, strict=True):
        if numbers:
            mark = reading.decimal or _mark(numbers.values()) or usual_mark
            mark = mark or _assumed_mark(name, numbers, separator, report)
            _report_oddities(name, cells, numbers, layout.lines, report)
            values = {cell: each.value(mark) for cell, each in numbers.items()}
            columns[name] = pd.Series(map(values.get, cells), lines, dtype=float)
        else:
            columns[name] = _text(name, cells, reading.keep_case, report).set_axis(lines)
    return pd.DataFrame(columns)


def _numbers(cells: tuple[str, ...], parse: Callable[[str], Number | None]) -> Numbers:
    """Empty unless most of what the column holds is numbers."""
    counts = Counter(cells)
    numbers = {cell: found for cell in counts if (found := parse(cell))}
    words = sum(count for cell, count in counts.items() if cell not in numbers and not is_gap(cell))
    return numbers if sum(counts[cell] for cell in numbers) > words else {}


def _mark(numbers: Iterable[Number]) -> str | None:
    """The decimal mark, if the numbers that fit only one mark agree on it."""
    marks = {mark for each in numbers if len(each.by_mark) == 1 for mark in each.by_mark}
    return marks.pop() if len(marks) == 1 else None


def _assumed_mark(name: str, numbers: Numbers, separator: str | None, report: Report) -> str:
    """Semicolons suggest a decimal comma. Anywhere else, 1.234 is taken at its word."""
    mark = "," if separator == ";" else "."
    for cell, each in numbers.items():
        if each.is_ambiguous and ("," in cell or mark == ","):
            report.doubts.append(
                f"In {quoted(name)}, {cell} could be {each.value(mark):g} or "
                f"{each.value('.' if mark == ',' else ','):g}. Choose the decimal mark."
            )
            break
    return mark


def _report_oddities(
    name: str, cells: tuple[str, ...], numbers: Numbers, lines: list[int], report: Report
) -> None:
    strays = {
        line: cell
        for line, cell in zip(lines, cells, strict=True)
        if cell not in numbers and not is_gap(cell)
    }
    if strays:
        report.doubts.append(
            f"{quoted(name)} holds numbers, but not on {at_lines(list(strays))}: "
            f"{quoted(next(iter(strays.values())))} would count as missing. "
            "Mend the file there, or read the column as text."
        )
    units = sorted({each.unit for each in numbers.values()})
    if len(units) > 1 and ("%" in units or len(units) > 2 or all(units)):
        shown = " and ".join(unit or "plain numbers" for unit in units)
        report.doubts.append(f"{quoted(name)} mixes {shown}. Write them all in one unit.")
    elif any(units):
        report.notes.append(f"{quoted(name)} is read as numbers, without its {units[-1]} sign.")


def _text(name: str, cells: tuple[str, ...], keep_case: bool, report: Report) -> "pd.Series[Any]":
    """Values that differ only in case take their commonest spelling."""
    commonest: dict[str, str] = {}
    spellings = {
        cell: commonest.setdefault(cell if keep_case else cell.casefold(), cell)
        for cell, _ in Counter(cells).most_common()
        if cell not in MISSING
    }
    if merged := [cell for cell, spelling in spellings.items() if cell != spelling]:
        report.notes.append(
            f"In {quoted(name)}, case is ignored: {quoted(merged[0])} is read as "
            f"{quoted(spellings[merged[0]])}."
        )
    return pd.Series([spellings.get(cell, float("nan")) for cell in cells], dtype=object)
