"""Tries a teacher's solution on the problems that students would get."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from playground.analysis.attempts import attempt
from playground.experiment.experiment import Experiment
from playground.experiment.goals import Condition
from playground.experiment.personal import made_for
from playground.experiment.running.run import Run
from playground.experiment.running.scheduler import ALONE, Scheduler
from playground.experiment.settings import MAX_EPOCHS

VARIANTS = 20
SECONDS_EACH = 12.0  # together, less than a job may take
SHAPE = ("units", "layers", "inputs")  # training does not change these


class Tried(NamedTuple):
    epochs: list[int]  # for each variant that met the goal, the first epoch at which it did
    out_of_time: int
    are_alike: bool  # the seeds changed nothing

    @property
    def sentences(self) -> list[str]:
        found = [f"Your settings meet the goal on {len(self.epochs)} of {VARIANTS} variants."]
        if self.epochs:
            first, last = min(self.epochs), max(self.epochs)
            when = f"epoch {first:,}" if first == last else f"epochs {first:,} to {last:,}"
            found.append(f"They first meet it at {when}.")
        if self.out_of_time:
            found.append(f"{self.out_of_time} more were still training after {SECONDS_EACH:g} s.")
        if self.are_alike:
            found.append(
                "Every student gets the same run, since neither the data nor the starting weights "
                "are random here. A copy with edited seeds would not stand out."
            )
        return found


def try_variants(
    solution: Experiment,
    goal: Sequence[Condition],
    progress: Callable[[float], object] = lambda _share: None,
    scheduler: Scheduler = ALONE,
) -> Tried:
    """Train each variant until it meets the goal or stops, as a student could pause anywhere."""
    last = int(dict(goal).get("epochs", MAX_EPOCHS))
    epochs, out_of_time, starts = [], 0, set()
    for number in range(1, VARIANTS + 1):
        run = Run(made_for(solution, f"Variant {number}"), scheduler=scheduler)
        deadline = scheduler.clock() + SECONDS_EACH
        for epoch in range(last + 1):
            if run.seek(epoch) < epoch:
                break
            reached = attempt(run, epoch)
            missed = {each.measure for each in goal if not each.is_met(reached)}
            if not missed:
                epochs.append(epoch)
            if not missed or missed.intersection(SHAPE):
                break
            if scheduler.clock() > deadline:
                out_of_time += 1
                break
        starts.add(run.snapshot(run.seek(1)).model.parameters.round(9).tobytes())
        progress(number / VARIANTS)
    return Tried(epochs, out_of_time, are_alike=len(starts) == 1)
