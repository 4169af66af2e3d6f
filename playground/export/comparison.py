"""A comparison's results as CSV: one row for each run, with the link that repeats it."""

from collections.abc import Mapping

from playground.analysis.compare.comparison import differences
from playground.analysis.compare.sweeps import Sweep, Trial
from playground.analysis.compare.workload import Outcome
from playground.experiment.experiment import Experiment
from playground.export.spreadsheet import csv_bytes

RESULTS = (
    *("last_epoch", "stop_reason", "verdict", "solved_at"),
    *("train_loss", "test_loss", "train_score", "test_score"),
)


def _results(outcome: Outcome) -> list[object]:
    last = outcome.last
    how = [outcome.epoch, outcome.stop_reason, outcome.verdict, outcome.solved_at]
    return [*how, last.loss, last.test_loss, last.score, last.test_score]


def pins_csv(links: Mapping[str, str], outcomes: Mapping[str, Outcome]) -> bytes:
    """Write one row for each pinned run. Both arguments are keyed by the pin's letter."""
    differing = differences([links[letter] for letter in outcomes])
    rows = (
        [letter, *(values[i] for values in differing.values()), *_results(outcome), links[letter]]
        for i, (letter, outcome) in enumerate(outcomes.items())
    )
    return csv_bytes(["run", *differing, *RESULTS, "link"], rows)


def sweep_csv(sweep: Sweep, base: Experiment, outcomes: Mapping[Trial, Outcome]) -> bytes:
    trials = sweep.trials(base)
    rows = (
        [*cell, seed, *_results(outcome), trials[cell, seed].to_link()]
        for (cell, seed), outcome in outcomes.items()
    )
    return csv_bytes([*(axis.name for axis in sweep.axes), "seed", *RESULTS, "link"], rows)
