"""The store of checkpoints stays small however long the run."""

import pytest

from playground import Experiment, Run, Settings
from playground.experiment.running.snapshots import Checkpoints


@pytest.mark.parametrize("hidden", [(), (32,) * 8])
def test_the_longest_run_keeps_few_checkpoints_and_each_can_be_restored(hidden):
    snapshot = Run(Experiment(Settings(hidden=hidden))).snapshot()
    store = Checkpoints(snapshot.model)
    for epoch in range(20_001):
        snapshot.epoch = snapshot.model.parameters[0] = epoch
        store.offer(snapshot)
    kept = sorted({store.before(epoch) for epoch in range(20_001)})
    assert [store.restore(epoch).model.parameters[0] for epoch in kept] == kept
    assert 30 <= len(kept) <= 512
    assert len(kept) * 3 * snapshot.model.parameters.nbytes <= 12_000_000
    with pytest.raises(KeyError):  # an early checkpoint that was thinned out is really gone
        store.restore(2)
