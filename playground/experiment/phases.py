"""Changes cut a run into phases. Within one, the settings and the schedule for η hold still."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from playground.experiment.changes import Change
from playground.experiment.settings import Settings
from playground.nn.schedules import Schedule
from playground.nn.trainer import Recipe

RESCHEDULES = {"eta", "decay", "final_eta", "epochs"}


@dataclass(frozen=True)
class Phase:
    first: int  # it governs the training after this frame
    settings: Settings
    schedule: Schedule

    def recipe(self, epoch: int, examples: int) -> Recipe:
        """Return how to train from frame `epoch` to the next."""
        settings = self.settings
        return Recipe(
            eta=self.schedule.eta(epoch),
            alpha=settings.alpha,
            batch=examples if settings.batch == "full" else min(settings.batch, examples),
            shuffled=settings.order == "shuffled",
            optimizer=settings.optimizer,
            penalty=settings.penalty,
            strength=settings.strength,
            seed=settings.seed,
            epoch=epoch,
            dropout=settings.dropout,
        )


def _schedule(settings: Settings, start: float, first: int) -> Schedule:
    return Schedule(settings.decay, start, settings.final_eta, first, settings.epochs)


def phases(settings: Settings, changes: Sequence[Change]) -> list[Phase]:
    """Make one phase from epoch 0, and one more from each epoch that has changes."""
    found = [Phase(0, settings, _schedule(settings, settings.eta, 0))]
    for epoch, together in groupby(changes, key=lambda change: change.epoch):
        typed = {change.name: change.value for change in together if not change.place}
        settings, schedule = found[-1].settings, found[-1].schedule
        if typed.keys() & RESCHEDULES:
            start = typed.get("eta", max(schedule.eta(epoch), min(schedule.start, schedule.final)))
            if typed.get("decay", settings.decay) == "none":
                typed["eta"] = start  # η stays here, so this is what its control shows
            schedule = _schedule(settings.but(**typed), start, epoch)
        found.append(Phase(epoch, settings.but(**typed) if typed else settings, schedule))
    return found
