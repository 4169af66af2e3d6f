"""All that training needs to resume from an epoch, and a bounded store of such moments."""

from dataclasses import dataclass
from typing import Self

from playground.nn.arrays import Array
from playground.nn.model import Model
from playground.nn.optimisers import Memory

MOST_CHECKPOINTS = 512
MOST_BYTES = 12_000_000


@dataclass
class Snapshot:
    epoch: int
    model: Model
    memory: Memory

    def copy(self) -> Self:
        model = self.model.with_parameters(self.model.parameters)
        return type(self)(self.epoch, model, self.memory.copy())


class Checkpoints:
    """A store of snapshots at every n-th epoch.

    When it is full, every other one goes and n doubles.
    """

    def __init__(self, model: Model) -> None:
        self._model = model
        self._room = max(min(MOST_CHECKPOINTS, MOST_BYTES // (3 * model.parameters.nbytes)), 2)
        self._kept: dict[int, tuple[Array, Memory]] = {}
        self.spacing = 2

    def offer(self, snapshot: Snapshot) -> None:
        if snapshot.epoch % self.spacing == 0:
            self._kept[snapshot.epoch] = snapshot.model.parameters.copy(), snapshot.memory.copy()
        if len(self._kept) > self._room:
            self.spacing *= 2
            self._kept = {e: kept for e, kept in self._kept.items() if e % self.spacing == 0}

    def before(self, epoch: int) -> int:
        """Return the epoch of the last checkpoint that is not after this one."""
        return epoch - epoch % self.spacing

    def restore(self, epoch: int) -> Snapshot:
        parameters, memory = self._kept[epoch]
        return Snapshot(epoch, self._model.with_parameters(parameters), memory.copy())

    def up_to(self, epoch: int) -> Self:
        """Return a store of its own with the checkpoints that are not after this epoch."""
        earlier = type(self)(self._model)
        earlier.spacing = self.spacing
        earlier._kept = {e: kept for e, kept in self._kept.items() if e <= epoch}
        return earlier
