"""The columns of a run's history, which has one row of `Metrics` for each frame."""

from playground.experiment.running.run import Metrics

LOSS = Metrics._fields.index("loss")
TEST_LOSS = Metrics._fields.index("test_loss")
SCORE = Metrics._fields.index("score")
SOLVED = Metrics._fields.index("solved")
