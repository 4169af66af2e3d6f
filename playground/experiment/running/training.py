"""`train`: from settings or an experiment to a finished run."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from playground.data.arrays import dataset_of, finite_numbers
from playground.errors import BadInputError
from playground.experiment.changes import Weights
from playground.experiment.experiment import Experiment
from playground.experiment.running.models import starting_model
from playground.experiment.running.run import Run
from playground.experiment.settings import MAX_EPOCHS, Settings
from playground.nn.model import Model
from playground.values.kinds import EVERY_COLUMN


def train(
    experiment: Experiment | Settings,
    examples: tuple[ArrayLike, ArrayLike] | None = None,
    start: Sequence[tuple[ArrayLike, ArrayLike]] | None = None,
) -> Run:
    """Train until a stop rule says so.

    `examples` is (X, Y), two 2-D arrays used as given in place of the dataset. `start` is
    [(W, b), ...] in place of random starting weights, with W[j, i] from unit i to unit j.
    """
    if isinstance(experiment, Settings):
        experiment = Experiment(experiment)
    if examples is not None:
        settings = experiment.settings.but(data="arrays", task="none", columns=EVERY_COLUMN)
        experiment = replace(experiment, settings=settings, own=dataset_of(*examples))
    problem = experiment.problem()
    if start is not None:
        first = _flattened(start, starting_model(experiment.settings, problem))
        experiment = experiment.with_weights(first)
    run = Run(experiment, problem)
    run.seek(MAX_EPOCHS)
    return run


def _flattened(start: Sequence[tuple[ArrayLike, ArrayLike]], model: Model) -> Weights:
    arrays = [finite_numbers("start", part) for layer in start for part in layer]
    given = [array.shape for array in arrays]
    wanted = [part.shape for layer in model.layers for part in layer]
    if given != wanted:
        raise BadInputError(f"start must have the shapes {wanted}, not {given}.")
    values = np.concatenate([array.ravel() for array in arrays])
    return Weights(0, tuple(values.tolist()))
