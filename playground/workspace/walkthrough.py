"""The state of Step by step: the current update and stage, and what is chosen to look at."""

from dataclasses import dataclass, field
from typing import Literal, Self, TypeAlias
from zlib import crc32

from playground.analysis.step.chain_rule import has_one_path
from playground.analysis.step.formulas import Formulas
from playground.analysis.step.notation import NumberFormatter
from playground.analysis.step.stages import (
    CHAIN,
    FIRST,
    Stage,
    Step,
    Working,
    first_stage,
    stages,
    working,
)
from playground.analysis.step.worked_step import WorkedStep, epoch_batches
from playground.experiment.changes import Place
from playground.experiment.running.run import Run
from playground.experiment.settings import LIVE
from playground.experiment.view import View
from playground.nn.model import Model

DIGITS = (3, 4, 6, 9, 12)
Fold: TypeAlias = Literal["none", "batch", "weights", "probe"]


@dataclass
class Walkthrough:
    """The position in Step by step, and what is chosen there.

    It keeps no weights of its own: it trains on from the view's epoch, so they are the run's.
    """

    epoch: int = 0
    done: int = 0  # updates made since that frame
    stage: Stage = FIRST
    example: int = 0  # within the batch
    weight: Place = field(default_factory=lambda: Place(0, 0, 0))
    units: dict[int, int] = field(default_factory=dict)  # layer → the unit chosen there
    fold: Fold = "none"  # the table that is open
    probe: tuple[float, ...] | None = None  # in the data's own units
    digits: int = NumberFormatter.digits
    hiding: bool = False
    revealed: int = 0  # lines of this stage, while hiding
    _network: int = 0  # a checksum of the network and its data; 0 before the walk starts
    _has_arrived: bool = False  # at a batch whose example is yet to be chosen
    _keeps_example: bool = False  # the visitor has chosen one, so later batches open at its place
    _worked: tuple[Run, WorkedStep] | None = field(default=None, compare=False, repr=False)

    def follow(self, run: Run, view: View) -> WorkedStep:
        """Return the current update. Start again if the network or the epoch has changed."""
        model = run.architecture
        if (network := _checksum(run)) != self._network or not self._fits(model):
            stage = FIRST if self._network else first_stage(model, view.stage)
            self._network, self.units, self.probe = network, {}, None
            self.weight, self._keeps_example = _first_weight(run), False
            self.arrive(view.epoch, 0, stage)
        if view.epoch != self.epoch:
            self.arrive(view.epoch, 0, FIRST)
        if self.done >= len(epoch_batches(run, self.epoch)):  # the batch size has grown
            self.done = 0
        step = self._step(run)
        if self._has_arrived:  # inputs of 0 make every product 0, which shows nothing
            self.example, self._has_arrived = int(step.x.all(axis=1).argmax()), False
        self.example = min(self.example, len(step.x) - 1)
        return step

    def _step(self, run: Run) -> WorkedStep:
        """Work the update out, unless it is the one that was last asked for."""
        if self._worked:
            last_run, step = self._worked
            if last_run is run and (step.epoch, step.done) == (self.epoch, self.done):
                return step
        self._worked = run, WorkedStep(run, self.epoch, self.done)
        return self._worked[1]

    def _fits(self, model: Model) -> bool:
        return self.stage in stages(model) and has_place(model, self.weight)

    def restarted(self) -> Self:
        """Return a walk that is yet to start, and shows its numbers as this one does."""
        return type(self)(digits=self.digits, hiding=self.hiding)

    # Across a reload

    def stored(self) -> tuple[int, ...]:
        """Write the position as whole numbers. 0 stands for no layer, and for a bias."""
        (step, layer, part), (into, unit, source) = self.stage, self.weight
        return (
            *(self._network, self.epoch, self.done, self.example, self.digits, int(self.hiding)),
            *(step.value, 0 if layer is None else layer + 1, part),
            *(into, unit, 0 if source is None else source + 1),
        )

    @classmethod
    def restore(cls, stored: tuple[int, ...]) -> Self:
        """Read what `stored` gave. Anything else gives a walk that is yet to start."""
        if len(stored) != len(cls().stored()):
            return cls()
        network, epoch, done, example, digits, hiding, step, layer, part, into, unit, source = (
            stored
        )
        if digits not in DIGITS or step not in list(Step):
            return cls()
        stage = Stage(Step(step), layer - 1 if layer else None, part)
        weight = Place(into, unit, source - 1 if source else None)
        shown = cls(epoch, done, stage, example, weight, {into: unit}, _network=network)
        shown.digits, shown.hiding = digits, bool(hiding)
        return shown

    # What to look at

    @property
    def place(self) -> Place:
        """The chosen weight or, in a stage about a layer, that layer's chosen unit."""
        layer = self.stage.layer
        return self.weight if layer is None else Place(layer, self.units.get(layer, 0))

    def formulas(self, step: WorkedStep) -> Formulas:
        return Formulas(
            step, self.example, NumberFormatter(self.digits, 4 if self.digits < 9 else 3)
        )

    def working(self, step: WorkedStep) -> Working:
        return working(self.formulas(step), self.stage, self.place)

    def probed_row(self, step: WorkedStep) -> tuple[float, ...]:
        """Return the probe's input, which starts at the example in hand."""
        return self.probe or tuple(step.problem.dataset.inputs[step.rows[self.example]].tolist())

    def hides(self, line: int) -> bool:
        """Tell whether this line's answer is yet to be revealed."""
        return self.hiding and line >= self.revealed

    def pick_unit(self, layer: int, unit: int) -> None:
        """Show its output or its δ or, in a stage about a weight, a weight that leads into it."""
        self.units[layer] = unit
        self.weight = Place(layer, unit, self.weight.source if layer == self.weight.layer else 0)
        if self.stage.is_about_a_weight:
            self.go(self.stage)
        else:
            self.go(Stage(Step.FORWARD if self.stage.step <= Step.ERROR else Step.BACKWARD, layer))

    def pick_weight(self, place: Place) -> None:
        self.weight, self.units[place.layer] = place, place.unit
        self.go(self.stage if self.stage.is_about_a_weight else CHAIN)

    def pick_example(self, example: int) -> None:
        self.example, self.revealed = example, 0
        self._has_arrived, self._keeps_example = False, True

    def go(self, stage: Stage) -> None:
        self.stage, self.revealed = stage, 0

    def arrive(self, epoch: int, done: int, stage: Stage) -> None:
        """Go to a stage of another update."""
        self.epoch, self.done, self._has_arrived = epoch, done, not self._keeps_example
        self.go(stage)


def has_place(model: Model, place: Place) -> bool:
    """Tell whether the network has this weight or bias."""
    if place.layer not in range(len(model.shapes)):
        return False
    units, inputs = model.shapes[place.layer]
    return place.unit in range(units) and (place.source or 0) in range(inputs)


def _first_weight(run: Run) -> Place:
    """Choose the weight with the longest single path to the error.

    Of an image it is one from the most inked pixel, since a blank one's gradient is 0.
    """
    model, problem = run.architecture, run.problem
    last = len(model.layers) - 1
    layer = last - 1 if last and has_one_path(model, last - 1) else last
    reads_pixels = layer == 0 and problem.dataset.image_side
    return Place(layer, 0, int(problem.train.x.mean(axis=0).argmax()) if reads_pixels else 0)


def _checksum(run: Run) -> int:
    settings = vars(run.experiment.settings)
    fixed = [value for name, value in settings.items() if name not in LIVE]
    columns = [len(column.levels) for column in run.problem.dataset.columns]
    return 1 + crc32(ascii((fixed, run.architecture.sizes, columns)).encode())
