"""A class's marks as files: every measure as CSV, and the teacher's own tables with grades."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, count
from pathlib import PurePath

from playground.analysis.marking.marking import Mark
from playground.analysis.marking.submissions import ClassTable
from playground.data.tables.grid import cell_text
from playground.experiment.goals import Attempt
from playground.export.spreadsheet import csv_bytes, returned_csv
from playground.export.workbook import xlsx_bytes

REPRODUCED = {"same": "yes", "other": "no", "chaotic": "cannot tell: chaotic run"}
ADDED = ("Grade", "Reason", "Answer")
HEADER = (
    *("name", "goal_met", "missed", "altered", "same_run", "problem"),
    *(*Attempt._fields, "link", "reproduced", "replays_met_goal", "student", "answer", "reason"),
)


def marks_csv(marks: Sequence[Mark]) -> bytes:
    return csv_bytes(HEADER, map(_row, marks))


def _row(mark: Mark) -> list[object]:
    verdict = mark.verdict, "; ".join(mark.missed), "; ".join(mark.altered)
    numbers = mark.attempt or [None] * len(Attempt._fields)
    checked = mark.finding and REPRODUCED[mark.finding.kind], mark.replays_met
    words = mark.student, mark.answer, mark.reason
    return [mark.name, *verdict, mark.group, mark.problem, *numbers, mark.link, *checked, *words]


def graded_tables(marks: Sequence[Mark]) -> dict[str, Callable[[int], bytes]]:
    """Name each table's graded file, and give a function that makes it, for a number of points."""
    tables: dict[ClassTable, dict[int, Mark]] = {}
    for mark in marks:
        if mark.place:
            tables.setdefault(mark.place.table, {})[mark.place.row] = mark
    stems: list[str] = []
    files: dict[str, Callable[[int], bytes]] = {}
    for table, by_row in tables.items():
        stems.append(_unused(f"{PurePath(table.file_name).stem}-marked", stems))
        suffix = "xlsx" if table.grid.separator is None else "csv"
        files[f"{stems[-1]}.{suffix}"] = partial(_graded_file, table, by_row)
    return files


def _graded_file(table: ClassTable, marks: dict[int, Mark], points: int) -> bytes:
    """Give a table back with a grade and a reason after its own columns."""
    grid, rows = table.grid, _graded_rows(table, marks, points)
    if grid.separator is None:
        return xlsx_bytes(rows, grid.sheet)
    has_mark = grid.encoding not in ("utf_8", "ascii")  # some importers trip on one
    return returned_csv(rows, grid.separator, has_mark=has_mark)


def _graded_rows(table: ClassTable, marks: dict[int, Mark], points: int) -> list[list[object]]:
    rows = [list(row) for row in table.grid.rows]
    added = {row: [_grade(mark, points), mark.reason, mark.answer] for row, mark in marks.items()}
    kept = 3 if any(mark.answer for mark in marks.values()) else 2
    added = {row: cells[:kept] for row, cells in added.items()}
    if table.header is not None:
        taken = [cell_text(cell).strip() for cell in rows[table.header]]
        added[table.header] = [_unused(name, taken) for name in ADDED[:kept]]
    width = max(len(rows[row]) for row in added)
    for row in added:
        rows[row] += [""] * (width - len(rows[row]))
    if (column := _empty_grade_column(table, rows, marks)) is not None:
        for row, cells in added.items():
            grade = cells.pop(0)
            rows[row][column] = grade if row in marks else rows[row][column]
    for row, cells in added.items():
        rows[row] += cells
    return rows


def _empty_grade_column(
    table: ClassTable, rows: list[list[object]], marks: dict[int, Mark]
) -> int | None:
    """Find the table's own column for grades, if it has one that holds none yet."""
    for column, name in enumerate([] if table.header is None else rows[table.header]):
        is_empty = not any(cell_text(rows[row][column]).strip() for row in marks)
        if is_empty and cell_text(name).strip().casefold() == "grade":
            return column
    return None


def _grade(mark: Mark, points: int) -> object:
    """Give the points or 0. It is left empty where the teacher has to decide."""
    if mark.passed is None:
        return ""
    return points if mark.passed else 0


def _unused(name: str, taken: Sequence[str]) -> str:
    numbered = (f"{name} ({number})" for number in count(2))
    folded = {each.casefold() for each in taken}
    return next(each for each in chain([name], numbered) if each.casefold() not in folded)
