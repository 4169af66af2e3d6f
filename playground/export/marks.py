"""A class's marks as CSV: one row for each hand-in."""

from collections.abc import Sequence

from playground.analysis.marking.marking import Mark
from playground.experiment.goals import Attempt
from playground.export.spreadsheet import csv_bytes

REPRODUCED = {"same": "yes", "other": "no", "chaotic": "cannot tell: chaotic run"}
HEADER = (
    *("name", "goal_met", "missed", "altered", "same_run", "problem"),
    *(*Attempt._fields, "link", "reproduced", "replays_met_goal"),
)


def marks_csv(marks: Sequence[Mark]) -> bytes:
    return csv_bytes(HEADER, map(_row, marks))


def _row(mark: Mark) -> list[object]:
    verdict = mark.verdict, "; ".join(mark.missed), "; ".join(mark.altered)
    numbers = mark.attempt or [None] * len(Attempt._fields)
    checked = mark.finding and REPRODUCED[mark.finding.kind], mark.replays_met
    return [mark.name, *verdict, mark.group, mark.problem, *numbers, mark.link, *checked]
