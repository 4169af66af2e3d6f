"""Marking a class's hand-ins against the teacher's link, from the weights that they carry."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from playground.analysis.attempts import attempt
from playground.analysis.marking.alterations import alterations
from playground.analysis.marking.rounding import Finding
from playground.data.coding import with_columns
from playground.data.dataset import Dataset
from playground.data.tables.origin import read_origin
from playground.errors import BadInputError
from playground.experiment.changes import Change, Weights
from playground.experiment.experiment import Experiment
from playground.experiment.formats.pasted import split_lines
from playground.experiment.formats.query import MissingTableError
from playground.experiment.formats.saved import read_saved
from playground.experiment.goals import Attempt, Condition
from playground.experiment.links import Link, read_pasted
from playground.experiment.running.run import Run

MAX_HAND_INS = 500
MAX_NAME = 80


class HandIn(NamedTuple):
    experiment: Experiment
    weights: Weights  # at the epoch that was handed in

    @property
    def so_far(self) -> Experiment:
        """What led to these weights. If they are for epoch 0, they are its start."""
        return self.experiment.with_weights(self.weights).up_to(self.weights.epoch)


@dataclass(frozen=True)
class Mark:
    name: str
    link: str = ""
    problem: str = ""  # why it could not be marked
    attempt: Attempt | None = None
    met: bool | None = None  # None if there is no goal, or a problem
    goal: tuple[Condition, ...] = ()  # the teacher's
    missed: tuple[str, ...] = ()  # the goal's conditions that do not hold
    altered: tuple[str, ...] = ()
    group: int | None = None  # identical runs share a number
    handed: HandIn | None = None
    finding: Finding | None = None  # what training it again showed; None until known
    timed_out: bool = False  # training again was given up, which says nothing against it

    @property
    def reproduced(self) -> bool | None:
        """Whether training again gave its weights. None until known, and for a chaotic run."""
        return None if self.finding is None or self.is_chaotic else self.finding.kind == "same"

    @property
    def is_chaotic(self) -> bool:
        """Whether it was not reproduced, but rounding alone could be the cause."""
        return self.finding is not None and self.finding.kind == "chaotic"

    @property
    def replays_met(self) -> int | None:
        """How many replays of a chaotic run meet the goal. None if that does not apply."""
        return self.finding.replays_met if self.finding and self.is_chaotic and self.goal else None

    @property
    def verdict(self) -> str:
        """Say whether the goal was met. It is "yes" only if unaltered and reproduced as well."""
        findings = {
            "not marked": self.problem,
            "no: not reproduced": self.reproduced is False,
            "no: altered": self.altered,
            "no": self.met is False,
            "not checked: out of time": self.timed_out,
            "not checked yet": self.finding is None,
            "no goal was set": self.met is None,
            "met, but unconfirmed": self.is_chaotic,
        }
        return next((words for words, applies in findings.items() if applies), "yes")


def mark_class(
    link: str, lines: str, files: Sequence[tuple[str, bytes]] = (), table: Dataset | None = None
) -> list[Mark]:
    """Make one mark for each line that is not blank, then for each saved experiment.

    Nothing is trained.

    `link` is the teacher's, and `table` the one that it names, if it does not hold it.
    """
    teacher = _teachers(link, table)
    entries: list[tuple[Mark, Callable[[], HandIn]]] = [
        *_pasted(lines, teacher),
        *((Mark(name[:MAX_NAME]), partial(_from_file, raw)) for name, raw in files),
    ]
    if not 0 < len(entries) <= MAX_HAND_INS:
        raise BadInputError(f"Give from 1 to {MAX_HAND_INS} hand-ins, not {len(entries):,}.")
    marks: list[Mark] = []
    signs: list[set[object]] = []
    for blank, read in entries:
        try:
            handed = read()
            marks.append(_marked(blank, teacher, handed))
            # One run is one experiment, wherever it was paused, or else one set of weights.
            signs.append({handed.so_far, handed.weights.values})
        except BadInputError as error:
            marks.append(replace(blank, problem=str(error)))
            signs.append(set())
    return [replace(mark, group=group) for mark, group in zip(marks, _groups(signs), strict=True)]


def summary(marks: Sequence[Mark]) -> str:
    counts = {
        "Hand-ins": len(marks),
        "Goal met with nothing altered": sum(mark.verdict == "yes" for mark in marks),
        "Altered": sum(bool(mark.altered) for mark in marks),
        "Not reproduced": sum(mark.reproduced is False for mark in marks),
        "Could not be marked": sum(bool(mark.problem) for mark in marks),
    }
    if all(mark.met is None for mark in marks):
        del counts["Goal met with nothing altered"]
    if chaotic := sum(mark.is_chaotic for mark in marks):
        counts["Too chaotic to confirm"] = chaotic
    unknown = [mark for mark in marks if not mark.problem and mark.finding is None]
    if waiting := sum(not mark.timed_out for mark in unknown):
        counts["Still to check"] = waiting
    if late := len(unknown) - waiting:
        counts["Out of time"] = late
    return " ".join(f"{label}: {count}." for label, count in counts.items())


def marking_warnings(marks: Sequence[Mark]) -> Iterator[str]:
    """Say what keeps the marks from being complete, and what to do about it."""
    if any(mark.attempt and mark.met is None for mark in marks):
        yield (
            "Your link has no goal, so no hand-in can meet one. Paste the link that you gave the "
            "class, or set a goal under Share, For students."
        )
    if any(mark.is_chaotic for mark in marks):
        yield (
            "Some runs are chaotic: a change in the last digits gives other weights, so each "
            "computer trains them differently. Their numbers come from the weights handed in, but "
            "training again cannot tell whether those were edited. This is no sign of cheating. "
            "To confirm one, ask for a run with a smaller learning rate."
        )
    if any(mark.timed_out for mark in marks):
        yield (
            "Some hand-ins took too long to train again, so they are not checked. "
            "Mark those on their own to give them more time."
        )


def _teachers(link: str, table: Dataset | None) -> Link:
    try:
        teacher = read_pasted(link, [table] if table else [])
        Run(teacher.experiment)  # refuses weights and changes that do not fit the network
    except BadInputError as error:
        raise BadInputError(f"Your link cannot be read. {error}") from error
    return teacher


def _pasted(lines: str, teacher: Link) -> Iterator[tuple[Mark, Callable[[], HandIn]]]:
    """Yield a mark for each pasted line, and a function that reads its hand-in.

    Whatever is not the link is the name, so two columns copied from a spreadsheet will do.
    """
    for number, (before, link, after) in split_lines(lines):
        words = f"{before} {after}".replace(link, "").split()
        name = " ".join(words).strip(' ,;:<>"')[:MAX_NAME]
        yield Mark(name or f"Line {number}", link), partial(_from_link, teacher, link)


def _from_link(teacher: Link, link: str) -> HandIn:
    experiment, view = _read_with_table(link, teacher.experiment.table)
    for kept in experiment.weights:
        if kept.epoch == view.epoch:
            return HandIn(experiment, kept)
    raise BadInputError(
        "The link has no weights for its epoch. It was cut short, or did not come from Hand in."
    )


def _read_with_table(link: str, table: Dataset | None) -> Link:
    """Read a link that may name the teacher's table, or just some of its columns."""
    try:
        return read_pasted(link)
    except MissingTableError as missing:
        origin = missing.origin
    try:
        return read_pasted(link, _tables_for(origin, table) if table else [])
    except MissingTableError as error:
        raise BadInputError("It was made on another table than the one in your link.") from error


def _tables_for(origin: str, table: Dataset) -> Iterator[Dataset]:
    """Yield the teacher's table, then the columns of it that a student chose from the same file."""
    yield table
    if origin and table.origin:
        ours, theirs = (read_origin(each)[1].inputs for each in (table.origin, origin))
        if set(theirs) <= set(ours[: len(table.columns)]):
            yield with_columns(table, [ours.index(column) for column in theirs])


def _from_file(raw: bytes) -> HandIn:
    saved = read_saved(raw)
    return HandIn(saved.experiment, saved.weights)


def _marked(blank: Mark, teacher: Link, handed: HandIn) -> Mark:
    experiment, epoch = handed.so_far, handed.weights.epoch
    # A run that starts from the carried weights measures them. As on screen, typed ones win.
    typed = (Change(0, c.name, c.value) for c in experiment.changes if c.place and c.epoch == epoch)
    run = Run(
        replace(experiment, changes=tuple(typed), weights=(Weights(0, handed.weights.values),))
    )
    reached, goal = attempt(run, epoch, run.metrics(0)), teacher.view.goal
    missed = tuple(condition.wording for condition in goal if not condition.is_met(reached))
    return replace(
        blank,
        attempt=reached,
        met=not missed if goal else None,
        goal=goal,
        missed=missed,
        altered=tuple(alterations(teacher, experiment)),
        handed=handed,
    )


def _groups(signs: Sequence[set[object]]) -> list[int | None]:
    """Number the groups of rows that look alike.

    A row joins the first that shares a sign with it. A row on its own gets no number.
    """
    first_with: dict[object, int] = {}
    firsts = []
    for row, own in enumerate(signs):
        firsts.append(min((first_with.get(sign, row) for sign in own), default=row))
        for sign in own:
            first_with.setdefault(sign, firsts[-1])
    repeated = [first for first, count in Counter(firsts).items() if count > 1]
    return [repeated.index(first) + 1 if first in repeated else None for first in firsts]
