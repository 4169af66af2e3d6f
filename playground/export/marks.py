"""A class's marks as CSV: one row for each hand-in."""

from collections.abc import Sequence

from playground.analysis.marking.marking import Mark
from playground.experiment.goals import Attempt
from playground.export.spreadsheet import csv_bytes

YES_OR_NO = {True: "yes", False: "no", None: ""}
HEADER = (
    *("name", "goal_met", "missed", "altered", "same_run", "problem"),
    *(*Attempt._fields, "link", "reproduced"),
)


def marks_csv(marks: Sequence[Mark]) -> bytes:
    return csv_bytes(HEADER, map(_row, marks))


def _row(mark: Mark) -> list[object]:
    verdict = mark.verdict, "; ".join(mark.missed), "; ".join(mark.altered)
    numbers = mark.attempt or [None] * len(Attempt._fields)
    reproduced = YES_OR_NO[mark.reproduced]
    return [mark.name, *verdict, mark.group, mark.problem, *numbers, mark.link, reproduced]
