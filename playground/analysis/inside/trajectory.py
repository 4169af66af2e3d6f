"""A run's parameters over time, sampled at few enough epochs and examples to analyse quickly."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from playground.data.problem import Examples
from playground.experiment.running.run import Run
from playground.experiment.running.scheduler import Scheduler
from playground.nn.arrays import Array
from playground.nn.model import Model

SMALL_NETWORK = 1000  # parameters
SHORT_EPOCH = 50  # updates
MANY_EPOCHS, FEW_EPOCHS = 256, 24  # even the largest network keeps more checkpoints than the few
FEWEST_ROWS, MOST_ROWS = 200, 2000
PRODUCTS = 200_000  # rows × parameters, in one pass through the network


@dataclass(frozen=True, eq=False)
class Trajectory:
    epochs: list[int]  # 0, stride, 2·stride, …, and the last
    stride: int
    parameters: Array  # (epochs, parameters)
    architecture: Model
    examples: Examples  # the training examples, or a sample of them
    scheduler: Scheduler  # the run's

    def model(self) -> Model:
        """Return a copy of the network at the last epoch."""
        return self.architecture.with_parameters(self.parameters[-1])


# Each run's latest trajectory, so that the next one replays only the epochs that are new.
_KNOWN: WeakKeyDictionary[Run, dict[int, Array]] = WeakKeyDictionary()


def trajectory_to(run: Run, epoch: int) -> Trajectory:
    """Sample a run's parameters from its start to this epoch."""
    train, size = run.problem.train, len(run.architecture.parameters)
    is_cheap = size <= SMALL_NETWORK and len(train) <= SHORT_EPOCH * run.recipe(epoch).batch
    # Checkpoints lie a power of two apart, so such a stride lands on them and replays little.
    most = MANY_EPOCHS if is_cheap else FEW_EPOCHS
    stride = 2 ** (epoch // most).bit_length()  # the first power of two above epoch / most
    epochs, known = [*range(0, epoch, stride), epoch], _KNOWN.get(run, {})
    found = {e: known[e] if e in known else run.snapshot(e).model.parameters for e in epochs}
    _KNOWN[run] = found
    examples = _sample(train, min(max(PRODUCTS // size, FEWEST_ROWS), MOST_ROWS))
    return Trajectory(
        epochs, stride, np.array(list(found.values())), run.architecture, examples, run.scheduler
    )


def _sample(examples: Examples, most: int) -> Examples:
    """Take the first rows as a sample.

    The split has already shuffled the rows, so the first are as good as any.
    """
    return Examples(examples.rows[:most], examples.x[:most], examples.y[:most])


def caveats(run: Run, trajectory: Trajectory) -> str:
    """Mention any sampling, and any penalty, which moves the weights but is not in the loss."""
    notes = []
    if trajectory.stride > 1:
        notes.append(f"One epoch in {trajectory.stride:,} is drawn.")
    if (used := len(trajectory.examples)) < (rows := len(run.problem.train)):
        notes.append(f"Measured on a sample: {used:,} of the {rows:,} training examples.")
    settings = run.experiment.settings_at(trajectory.epochs[-1])
    if settings.penalty != "none" and settings.strength > 0:
        notes.append("The penalty is left out, though it also pulls on the weights.")
    return " ".join(notes)
