"""When training stops early: it has diverged, or it has reached a plateau."""

from dataclasses import dataclass
from math import inf

import numpy as np

from playground.nn.arrays import Array

IMPROVEMENT = 1e-6
LOSS_BLOWUP = 1e6
WEIGHT_BLOWUP = 1e12


def has_diverged(loss: float, starting_loss: float, parameters: Array) -> bool:
    """Tell whether training has diverged.

    Written with `not`, so that NaN, which fails every comparison, counts as diverged.
    """
    return not (
        loss <= LOSS_BLOWUP * max(1.0, starting_loss) and np.abs(parameters).max() <= WEIGHT_BLOWUP
    )


@dataclass
class Plateau:
    """Watches the loss, epoch by epoch, for a stretch with no improvement."""

    best: float = inf
    previous: float = inf
    waited: int = 0  # epochs since the best loss
    rises: int = 0  # epochs in a row in which the loss rose

    def see(self, loss: float) -> None:
        self.rises = self.rises + 1 if loss > self.previous else 0
        self.previous = loss
        if loss < self.best - IMPROVEMENT:
            self.best, self.waited = loss, 0
        else:
            self.waited += 1

    def reached(self, patience: int) -> bool:
        """Tell whether the loss has not improved for `patience` epochs.

        A loss that rises every epoch is on its way to diverging, which is no plateau.
        """
        return 0 < patience <= self.waited and self.rises < patience
