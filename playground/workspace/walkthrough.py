"""The state of Step by step: the current update and stage, and what is chosen to look at."""

from dataclasses import dataclass, field

from playground.analysis.step.formulas import Formulas
from playground.analysis.step.notation import NumberFormatter
from playground.analysis.step.stages import GRADIENT, Stage, Step, Working, stages, working
from playground.analysis.step.worked_step import WorkedStep, epoch_batches
from playground.errors import BadInputError
from playground.experiment.changes import Place
from playground.experiment.settings import LIVE, MAX_EPOCHS
from playground.workspace.workspace import Workspace

DIVERGED = "Training diverges here, so the walk goes no further. Try a smaller η."
FIRST = Stage(Step.OUTPUT, 0)


@dataclass
class Walkthrough:
    """The position in Step by step, and what is chosen there.

    It holds no weights: those are replayed from the workspace's epoch, so they are the run's.
    """

    epoch: int = 0
    done: int = 0  # updates made since that frame
    stage: Stage = FIRST
    example: int = 0  # within the batch
    weight: Place = field(default_factory=lambda: Place(0, 0, 0))
    units: dict[int, int] = field(default_factory=dict)  # layer → the unit chosen there
    probe: tuple[float, ...] | None = None  # in the data's own units
    digits: int = NumberFormatter.digits
    hiding: bool = False
    revealed: int = 0  # lines of this stage, while hiding
    _network: object = None
    _has_arrived: bool = False  # at a batch whose example is yet to be chosen

    def follow(self, workspace: Workspace) -> WorkedStep:
        """Return the current update.

        Start again if the workspace's network or epoch has changed.
        """
        fixed = {
            name: value for name, value in vars(workspace.settings).items() if name not in LIVE
        }
        if (network := (fixed, workspace.run.problem.dataset)) != self._network:
            self._network, self.units, self.probe = network, {}, None
            self.weight = Place(len(workspace.run.architecture.layers) - 1, 0, 0)
            # Mazur's example prints nine digits.
            self.digits = 9 if workspace.settings.data == "mazur" else NumberFormatter.digits
            self._arrive(workspace.epoch, 0, FIRST)
        if workspace.epoch != self.epoch:
            self._arrive(workspace.epoch, 0, FIRST)
        if self.done >= len(epoch_batches(workspace.run, self.epoch)):  # the batch size has grown
            self.done = 0
        step = WorkedStep(workspace.run, self.epoch, self.done)
        if self._has_arrived:  # inputs of 0 make every product 0, which shows nothing
            self.example, self._has_arrived = int(step.x.all(axis=1).argmax()), False
        self.example = min(self.example, len(step.x) - 1)
        return step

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
            self.go(Stage(Step.OUTPUT if self.stage.step <= Step.ERROR else Step.DIRECTION, layer))

    def pick_weight(self, place: Place) -> None:
        self.weight, self.units[place.layer] = place, place.unit
        self.go(self.stage if self.stage.is_about_a_weight else GRADIENT)

    def pick_example(self, example: int) -> None:
        self.example, self.revealed, self._has_arrived = example, 0, False

    # Moving

    def go(self, stage: Stage) -> None:
        self.stage, self.revealed = stage, 0

    def forward(self, workspace: Workspace) -> None:
        """Reveal the next hidden number, or else go to the next stage."""
        step, route = self.follow(workspace), stages(workspace.run.architecture)
        if self.hiding and self.revealed < len(self.working(step).lines):
            self.revealed += 1
        elif self.stage != route[-1]:
            self.go(route[route.index(self.stage) + 1])
        elif step.before.can_learn:
            self.whole_update(workspace)
            self.go(FIRST)

    def back(self, workspace: Workspace) -> None:
        self.follow(workspace)
        route = stages(workspace.run.architecture)
        if self.stage != FIRST:
            self.go(route[route.index(self.stage) - 1])
        elif self.done:
            self._arrive(self.epoch, self.done - 1, route[-1])
        elif self.epoch:
            workspace.show(epoch=self.epoch - 1)
            self._arrive(
                workspace.epoch, len(epoch_batches(workspace.run, workspace.epoch)) - 1, route[-1]
            )

    def whole_update(self, workspace: Workspace) -> None:
        """Go to the same stage of the next update."""
        step = self.follow(workspace)
        if step.diverges:
            raise BadInputError(DIVERGED)
        if self.done + 1 < step.updates:
            self._arrive(self.epoch, self.done + 1, self.stage)
        else:
            self.finish_epoch(workspace)

    def finish_epoch(self, workspace: Workspace) -> None:
        """Go to the next epoch, past a stop rule if need be."""
        self.follow(workspace)
        if workspace.epoch == MAX_EPOCHS:
            raise BadInputError(f"A run has at most {MAX_EPOCHS:,} epochs.")
        workspace.carry_on()
        if workspace.run.seek(workspace.epoch + 1) == workspace.epoch:
            raise BadInputError(DIVERGED)
        workspace.show(epoch=workspace.epoch + 1)
        self._arrive(workspace.epoch, 0, self.stage)

    def _arrive(self, epoch: int, done: int, stage: Stage) -> None:
        self.epoch, self.done, self._has_arrived = epoch, done, True
        self.go(stage)
