"""Backprop Playground: watch a small neural network learn. This is its Python API."""

from typing import TYPE_CHECKING

from playground.experiment.experiment import Experiment
from playground.experiment.running.run import Run
from playground.experiment.running.training import train
from playground.experiment.settings import Settings

if TYPE_CHECKING:
    from playground.data.tables.reader import read_table

__all__ = ["Experiment", "Run", "Settings", "read_table", "train"]


def __getattr__(name: str) -> object:
    """Import `read_table` on first use, since it needs pandas, which is slow to load."""
    if name != "read_table":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from playground.data.tables.reader import read_table  # noqa: PLC0415

    return read_table
