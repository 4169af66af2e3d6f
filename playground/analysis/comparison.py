"""A comparison: pinned runs and a sweep, as one value that a link can carry.

Experiments are held as their links, so one that cannot be read does not take the others with it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from playground.analysis.diagnosis import diagnose
from playground.analysis.sweeps import Axis, Sweep
from playground.analysis.workload import Outcome
from playground.data.problem import Problem
from playground.errors import BadInputError
from playground.experiment.desk import Desk
from playground.experiment.experiment import Experiment
from playground.experiment.kinds import Text, Whole
from playground.experiment.links import MAX_LINK_BYTES, keys_of, settings_of
from playground.experiment.packing import damaged, pack, unpack
from playground.experiment.run import Run
from playground.experiment.settings import MAX_EPOCHS
from playground.nn.model import Model

VERSION = 1
LETTERS = "ABCDEF"  # one for each pin
UNTIL = Whole(1, MAX_EPOCHS, "end")
LINK = Text(MAX_LINK_BYTES)


@dataclass(frozen=True)
class Comparison:
    pins: tuple[str, ...] = ()
    until: int | str = "end"  # the epoch at which the pins are compared
    sweep: Sweep | None = None
    base: str = ""  # the experiment that the sweep varies

    def __post_init__(self) -> None:
        object.__setattr__(self, "until", UNTIL.read("The epoch to compare at", self.until))
        if len(self.pins) > len(LETTERS):
            raise BadInputError(f"Up to {len(LETTERS)} runs can be pinned. Remove one first.")

    @property
    def last_epoch(self) -> int:
        return self.until if isinstance(self.until, int) else MAX_EPOCHS

    def pinning(self, link: str) -> Self:
        if link in self.pins:
            raise BadInputError(f"This run is already pinned, as {LETTERS[self.pins.index(link)]}.")
        return replace(self, pins=(*self.pins, link))

    def without(self, link: str) -> Self:
        return replace(self, pins=tuple(pin for pin in self.pins if pin != link))

    def packed(self) -> str:
        """The value of a link's `compare` key. docs/comparing.md has the format."""
        stored: dict[str, object] = {"v": VERSION, "pins": self.pins, "until": self.until}
        if self.sweep:
            stored["sweep"] = {
                "base": self.base,
                "axes": self.sweep.axes,
                "seeds": self.sweep.seeds,
            }
        return "" if self == type(self)() else pack(stored)

    @classmethod
    def unpacked(cls, text: str) -> Self:
        if not text:
            return cls()
        match stored := unpack("compare", text):
            case {"v": version} if version != VERSION:
                raise BadInputError(
                    "The comparison is in another format. Is the link from a newer release?"
                )
            case {"v": _, "pins": list(pins), "until": until}:
                links = tuple(dict.fromkeys(LINK.read("A pinned run", pin) for pin in pins))
                return cls(links, until, *_read_sweep(stored.get("sweep")))
        raise damaged("compare")


def _read_sweep(stored: Any) -> tuple[Sweep | None, str]:
    match stored:
        case None:
            return None, ""
        case {"base": str(base), "axes": [*axes], "seeds": seeds}:
            return Sweep(tuple(map(_read_axis, axes)), seeds), base
    raise damaged("compare")


def _read_axis(stored: Any) -> Axis:
    match stored:
        case [str(name), [*values]]:
            return Axis.read(name, values)
    raise damaged("compare")


class Pinned(NamedTuple):
    """What is kept of a pinned run: enough to draw its curves and its surface."""

    outcome: Outcome
    problem: Problem
    model: Model
    fault: str  # what had gone wrong by its end, if anything

    @classmethod
    def of(cls, run: Run) -> Self:
        model = run.snapshot().model
        found = None if run.solved else diagnose(run, run.last_epoch, model.parameters, controls=())
        return cls(Outcome.of(run), run.problem, model, found.text if found else "")


def worth_pinning(desk: Desk) -> Experiment:
    """The desk's experiment. A setting changed after the run has ended would never act, so then
    it is the settings on screen, from epoch 0.
    """
    experiment, run, epoch = desk.experiment, desk.run, desk.epoch
    if experiment.changes_a_setting(epoch):
        run.seek(epoch + 1, seconds=1)
        if run.stop_reason and run.last_epoch <= epoch:
            return experiment.restarted(epoch)
    return experiment


def differences(links: Sequence[str]) -> dict[str, list[str]]:
    """The keys on which these links disagree, each with its value in every link."""
    spelled = [keys | settings_of(keys).spelled() for keys in map(keys_of, links)]
    names = dict.fromkeys(name for keys in spelled for name in keys if name != "v")
    values = {name: [keys.get(name, "none") for keys in spelled] for name in names}
    return {name: each for name, each in values.items() if len(set(each)) > 1}
