"""The way back: the moments that Undo returns to, the latest last."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from playground.data.dataset import Dataset
from playground.errors import BadInputError
from playground.experiment.experiment import Experiment
from playground.experiment.links import read_link, write_address
from playground.experiment.view import View

UNDO_STEPS = 200
KEPT_BY_THE_BROWSER = 20  # every scene carries these, at up to 8 kB each


@dataclass(frozen=True, eq=False)
class Moment:
    experiment: Experiment
    view: View
    brought_pins: str | None = None  # the comparison of a link that displaced this one's

    @cached_property
    def link(self) -> str:
        return write_address(self.experiment, replace(self.view, play=False, compare=""))


class WayBack:
    def __init__(self) -> None:
        self.moments: deque[Moment] = deque(maxlen=UNDO_STEPS)

    @property
    def before_the_lesson(self) -> Moment | None:
        return next((each for each in reversed(self.moments) if not each.view.lesson), None)

    def links(self) -> list[str]:
        """What outlasts a reload: the latest moments, and the one that a lesson interrupted."""
        kept = list(self.moments)[-KEPT_BY_THE_BROWSER:]
        if (interrupted := self.before_the_lesson) and interrupted not in kept:
            kept.insert(0, interrupted)
        return [each.link for each in kept]

    def recall(self, links: list[str], tables: list[Dataset]) -> None:
        """The reverse of `links`. A link only names a table, so it needs one of `tables`."""
        for link in reversed(links):
            with suppress(BadInputError):
                self.moments.appendleft(Moment(*read_link(link, tables)))
