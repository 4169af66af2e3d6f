"""Time twenty seeds of XOR for three sizes of hidden layer: `python -m bench.sweep`.

The sweep is trained in slices, as the Compare page trains it. The same runs made by `train`, one
after another, show what the slicing and the summaries add.
"""

from time import perf_counter

from playground import Experiment, Settings, train
from playground.analysis.compare.summaries import summarise
from playground.analysis.compare.sweeps import Axis, Sweep
from playground.analysis.compare.workload import Outcome, Workload

SWEEP = Sweep((Axis.read("hidden", ["2", "3", "8"]),), seeds=20)
BASE = Experiment(Settings(data="xor"))


def main() -> None:
    started = perf_counter()
    trials, work = SWEEP.trials(BASE), Workload(Outcome.of)
    work.want(trials)
    while work.busy:
        work.advance(0.25)
    summaries = summarise(SWEEP, work.results)
    swept = perf_counter() - started

    started = perf_counter()
    epochs = sum(train(experiment).last_epoch for experiment in trials.values())
    plain = perf_counter() - started

    for (units,), summary in summaries.items():
        print(f"{units} hidden units: {summary.count('converged')} of {SWEEP.seeds} seeds solved")
    print(f"{len(trials)} runs, {epochs:,} epochs: {swept:.2f} s")
    print(f"{swept / plain:.2f} times as long as plain training")


if __name__ == "__main__":
    main()
