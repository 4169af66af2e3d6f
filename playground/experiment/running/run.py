"""A run: what training makes of an experiment. It trains only as far as it is asked to."""

from collections import defaultdict
from math import inf, nan
from threading import RLock
from time import thread_time
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from playground.data.problem import Examples, Problem, Score
from playground.errors import BadInputError
from playground.experiment.experiment import Experiment
from playground.experiment.running.models import starting_model
from playground.experiment.running.snapshots import Checkpoints, Snapshot
from playground.experiment.running.turns import TURNS
from playground.experiment.settings import MAX_EPOCHS
from playground.nn.arrays import Array
from playground.nn.model import Layer, Model
from playground.nn.optimisers import Memory
from playground.nn.stopping import Plateau, has_diverged
from playground.nn.trainer import Recipe, batches, shuffled_order, update

StopReason: TypeAlias = Literal[
    "epochs", "tolerance", "plateau", "diverged", "no-gradient", "no-data"
]


class Metrics(NamedTuple):
    """One frame's numbers. With no test points, the two test numbers are NaN."""

    loss: float
    test_loss: float
    score: float  # accuracy, or RMSE in the data's own units
    test_score: float
    eta: float  # the η that trained this epoch
    solved: float  # 1 or 0


class Run:
    """Keeps every epoch's metrics and a few checkpoints; any epoch's weights are replayed.

    Threads may share a run: its methods lock it, and hand out copies.
    """

    def __init__(self, experiment: Experiment, problem: Problem | None = None) -> None:
        self.experiment = experiment
        self.problem = problem or experiment.problem()
        self.last_epoch = 0  # the furthest trained so far
        self.stop_reason: StopReason | None = None  # None while there is more to train
        self.drifted: set[int] = set()  # epochs whose kept weights the replay did not arrive at
        self._idle: set[int] = set()  # epochs that would diverge here, on the way to kept weights
        self._lock = RLock()
        self._history = np.empty((MAX_EPOCHS + 1, len(Metrics._fields)))
        self._plateau = Plateau()

        model = starting_model(experiment.settings, self.problem)
        self._typed: dict[int, dict[int, float]] = defaultdict(dict)  # epoch → position → value
        for change in experiment.changes:
            if place := change.place:
                self._typed[change.epoch][place.position(model)] = change.value
        self._kept = {kept.epoch: np.array(kept.values) for kept in experiment.weights}
        if any(len(values) != len(model.parameters) for values in self._kept.values()):
            raise BadInputError(
                f"weights must be {len(model.parameters)} numbers for this network."
            )

        self.wiring = model.with_parameters(model.parameters)  # for its shape, and to copy
        self._checkpoints = Checkpoints(model)
        self._cursor = Snapshot(0, model, Memory.empty(len(model.parameters)))
        self._set_weights(self._cursor)
        with np.errstate(all="ignore"):
            self._record(self._cursor, self._measure(self._cursor))
        if not np.isfinite(self._history[0, 0]):
            raise BadInputError("The loss overflows before training: scale the data or weights.")

    def following(self, experiment: Experiment) -> "Run":
        """The run of another experiment, reusing the epochs that the two have in common."""
        fork = self.experiment.first_difference(experiment)
        if fork is None:
            return self
        if fork == 0:
            return Run(experiment)
        run = Run(experiment, self.problem)
        with self._lock:
            shared = min(fork, self.last_epoch, *self._idle) - 1
            if shared > 0:
                run._history[: shared + 1] = self._history[: shared + 1]
                run._checkpoints = self._checkpoints.up_to(shared)
                run.drifted = {epoch for epoch in self.drifted if epoch <= shared}
                run.last_epoch, run._plateau = shared, Plateau()
                for loss in run._history[experiment.phase_at(shared).first : shared + 1, 0]:
                    run._plateau.see(loss)
        return run

    # What it has learned

    @property
    def history(self) -> Array:
        """One row of `Metrics` for each frame so far, read-only."""
        rows = self._history[: self.last_epoch + 1]
        rows.flags.writeable = False
        return rows

    def metrics(self, epoch: int | None = None) -> Metrics:
        """The numbers of a frame; the last so far by default."""
        return Metrics(*self._history[self._frame(epoch)].tolist())

    @property
    def losses(self) -> list[float]:
        """The training loss after each epoch; [0] is before training."""
        return [float(loss) for loss in self.history[:, 0]]

    @property
    def accuracy(self) -> float | None:
        """The share of training examples classified right at the last epoch, if it classifies."""
        return self.metrics().score if self.problem.classifies else None

    @property
    def solved(self) -> bool:
        return bool(self.metrics().solved)

    def layers(self, epoch: int | None = None) -> list[Layer]:
        """[(W, b), ...] with W[j, i] from unit i to unit j; the last epoch by default."""
        return self.snapshot(epoch).model.layers

    def predict(self, inputs: ArrayLike, epoch: int | None = None) -> Array:
        """The outputs, as (rows, outputs). Inputs and outputs are in the data's own units."""
        return self.problem.answer(
            self.snapshot(epoch).model.predict, np.asarray(inputs, dtype=float)
        )

    def snapshot(self, epoch: int | None = None) -> Snapshot:
        """The network and the optimiser's memory at a frame. Negative epochs count from the end."""
        with self._lock:
            self.seek(self._frame(epoch))
            return self._cursor.copy()

    def _frame(self, epoch: int | None) -> int:
        """The frame that is meant. If it is yet to be trained, train that far."""
        with self._lock:
            wanted = self.last_epoch if epoch is None else epoch
            wanted += self.last_epoch + 1 if wanted < 0 else 0
            if wanted > self.last_epoch:
                self.seek(wanted)
            if not 0 <= wanted <= self.last_epoch:
                raise BadInputError(f"epoch must be from 0 to {self.last_epoch}, not {epoch}.")
            return wanted

    def recipe(self, epoch: int) -> Recipe:
        """How the epoch after this frame is trained."""
        return self.experiment.phase_at(epoch).recipe(epoch, len(self.problem.train))

    # Training

    def seek(self, epoch: int, seconds: float = inf) -> int:
        """Train or replay towards `epoch` for about this long. Returns the epoch reached.

        Only this thread's own work counts: on a busy server, waiting would use up every slice.
        """
        deadline = thread_time() + seconds
        with self._lock, TURNS, np.errstate(all="ignore"):  # overflow is caught as divergence
            self._jump_near(epoch)
            while self._cursor.epoch < epoch and self._step() and thread_time() < deadline:
                pass
            return self._cursor.epoch

    def parameters(self, first: int, count: int, seconds: float = inf) -> list[Array]:
        """The parameters of up to `count` frames in a row; fewer if time or the run ends."""
        deadline = thread_time() + seconds
        with self._lock:
            if self.seek(first, seconds) != first:
                return []
            found = [self._cursor.model.parameters.copy()]
            with TURNS, np.errstate(all="ignore"):
                while len(found) < count and thread_time() < deadline and self._step():
                    found.append(self._cursor.model.parameters.copy())
            return found

    def _jump_near(self, epoch: int) -> None:
        checkpoint = self._checkpoints.before(min(epoch, self.last_epoch))
        if not checkpoint <= self._cursor.epoch <= epoch:
            self._cursor = self._checkpoints.restore(checkpoint)

    def _step(self) -> bool:
        """Move the cursor on by one epoch. False if the run ends where it is."""
        state = self._cursor
        is_new = state.epoch == self.last_epoch
        if is_new and self.stop_reason:
            return False
        before = state.model.parameters.copy(), state.memory.copy()
        if state.epoch not in self._idle:
            self._train_epoch(state)
        state.epoch += 1
        self._set_weights(state)
        if not is_new:
            return True
        metrics = self._measure(state)
        if self._has_diverged(state, metrics):  # keep the epoch before
            state.model.parameters[:], state.memory = before
            state.epoch -= 1
            proof = min((epoch for epoch in self._kept if epoch > state.epoch), default=None)
            if proof is None or state.epoch in self._idle:
                self.stop_reason = "diverged"
                return False
            self._idle.update(range(state.epoch, proof))  # it did not diverge where they were saved
            return self._step()
        self._record(state, metrics)
        return True

    def _train_epoch(self, state: Snapshot) -> None:
        train, recipe = self.problem.train, self.recipe(state.epoch)
        order = shuffled_order(len(train), recipe, self.experiment.settings.seed, state.epoch)
        xs, ys = (batches(values.take(order, 0), recipe.batch) for values in (train.x, train.y))
        for x, y in zip(xs, ys, strict=True):
            update(state.model, state.memory, x, y, recipe)
            TURNS.give_way()

    def _set_weights(self, state: Snapshot) -> None:
        parameters, typed = state.model.parameters, self._typed.get(state.epoch, {})
        if (kept := self._kept.get(state.epoch)) is not None:
            if state.epoch and not np.allclose(*np.delete([parameters, kept], [*typed], axis=1)):
                self.drifted.add(state.epoch)
            parameters[:] = kept
        for position, value in typed.items():
            parameters[position] = value

    def _measure(self, state: Snapshot) -> Metrics:
        loss, score = self._judge(state.model, self.problem.train)
        test_loss, test_score = nan, Score(nan, score.solved)
        if len(self.problem.test):
            test_loss, test_score = self._judge(state.model, self.problem.test)
        before = max(state.epoch - 1, 0)
        eta = self.experiment.phase_at(before).schedule.eta(before)
        return Metrics(loss, test_loss, score.value, test_score.value, eta, test_score.solved)

    def _judge(self, model: Model, examples: Examples) -> tuple[float, Score]:
        if not len(examples):  # a blank canvas
            return 0.0, Score(0.0, solved=False)
        net = model.output_net(examples.x)
        score = self.problem.score(model.output.apply(net), examples)
        return model.loss.mean(model.output, net, examples.y), score

    def _has_diverged(self, state: Snapshot, metrics: Metrics) -> bool:
        # A typed weight may make the loss as large as it likes: that is a new start.
        starts = [self._history[e, 0] for e in (0, *self._typed) if e < state.epoch]
        if state.epoch in self._typed and np.isfinite(metrics.loss):
            starts.append(metrics.loss)
        return has_diverged(metrics.loss, max(starts), state.model.parameters)

    def _record(self, state: Snapshot, metrics: Metrics) -> None:
        phase = self.experiment.phase_at(state.epoch)
        if phase.first == state.epoch:  # any change resets patience
            self._plateau = Plateau()
        self._plateau.see(metrics.loss)
        self._history[state.epoch] = metrics
        self._checkpoints.offer(state)
        self.last_epoch = state.epoch
        # Kept weights prove that the run got that far, whatever another machine's rounding says.
        may_stop_early = state.epoch >= max(self._kept, default=0)
        if not len(self.problem.train):
            self.stop_reason = "no-data"
        elif not state.model.can_learn:
            self.stop_reason = "no-gradient"
        elif may_stop_early and metrics.loss < phase.settings.tolerance:
            self.stop_reason = "tolerance"
        elif state.epoch >= phase.settings.epochs:
            self.stop_reason = "epochs"
        elif may_stop_early and self._plateau.reached(phase.settings.patience):
            self.stop_reason = "plateau"
