"""How a run shares the processor. A host with threads hands in a scheduler of its own."""

from contextlib import AbstractContextManager, nullcontext
from time import perf_counter


class Scheduler:
    """The scheduler for one thread: nothing is locked, and nobody waits for a turn."""

    def clock(self) -> float:
        """Return the seconds by which a slice of training is measured."""
        return perf_counter()

    def new_lock(self) -> AbstractContextManager[object]:
        """Make the lock for one run. The thread that holds it must be able to take it again."""
        return nullcontext()

    def turn(self) -> AbstractContextManager[object]:
        """Wait for a turn to calculate, and keep it for the length of a `with` block."""
        return nullcontext()

    def give_way(self) -> None:
        """Let others go first if this turn is used up. Call it often during a turn."""


ALONE = Scheduler()
