"""One person's desk: the experiment in hand, the epoch on screen, and the way back."""

from contextlib import suppress
from dataclasses import replace

from playground.data.dataset import Dataset
from playground.data.sequences import SequenceProblem
from playground.errors import BadInputError
from playground.experiment.experiment import Experiment
from playground.experiment.lifting import lifts
from playground.experiment.links import write_address
from playground.experiment.run import Run
from playground.experiment.settings import MAX_EPOCHS, Settings
from playground.experiment.shown import hidden_settings
from playground.experiment.undo import Moment, WayBack
from playground.experiment.view import VIEW, View


class Desk:
    """Every edit acts at the epoch on screen. One that is refused leaves the desk as it was."""

    def __init__(self, experiment: Experiment, view: View) -> None:
        _check_length(experiment, view)
        self.run = _suiting(Run(experiment), view)
        self.view = view
        self.way_back = WayBack()

    @property
    def experiment(self) -> Experiment:
        return self.run.experiment

    @property
    def epoch(self) -> int:
        return self.view.epoch

    @property
    def settings(self) -> Settings:
        """The settings in force at the epoch on screen."""
        return self.experiment.settings_at(self.epoch)

    @property
    def is_sequence(self) -> bool:
        return self.experiment.is_sequence

    @property
    def can_undo(self) -> bool:
        return bool(self.way_back.moments)

    @property
    def tables(self) -> list[Dataset]:
        """The user's own data: this experiment's, and any that Undo could bring back."""
        experiments = self.experiment, *(each.experiment for each in self.way_back.moments)
        return [each.own for each in experiments if each.own]

    def link(self) -> str:
        """The link to this exact moment."""
        return write_address(self.experiment, replace(self.view, play=False))

    def show(self, **values: object) -> None:
        """Change the view. The epoch goes no further than the run does."""
        view = self.view.but(**values)
        last = self.run.last_epoch if self.run.stop_reason else MAX_EPOCHS
        self.view = replace(view, epoch=min(view.epoch, last))

    def open(self, experiment: Experiment, view: View) -> None:
        """Put another experiment on the desk. Undo brings this one back."""
        self._open(experiment, view, brought_pins=None)

    def bring_in(self, experiment: Experiment, view: View) -> None:
        """Open a link or a file. The pinned runs stay, unless it has others: then Undo has them."""
        pins = view.compare or self.view.compare
        brought = None if pins == self.view.compare else pins
        self._open(experiment, replace(view, compare=pins), brought)

    def _open(self, experiment: Experiment, view: View, brought_pins: str | None) -> None:
        _check_length(experiment, view)
        run = _suiting(self.run.following(experiment), view)
        if brought_pins or run is not self.run or _worth_keeping(view) != _worth_keeping(self.view):
            self.way_back.moments.append(Moment(self.experiment, self.view, brought_pins))
        self.run, self.view = run, view

    def edit(self, **values: object) -> None:
        """Change settings, or set weights by their names."""
        self.show()
        experiment, epoch = self.experiment.edited(self.epoch, **values)
        if "data" in values:
            experiment = self._with_hidden_settings(experiment)
        sequence = "" if "task" in values else self.view.sequence
        self.open(experiment, replace(self.view, epoch=epoch, sequence=sequence))

    def _with_hidden_settings(self, fresh: Experiment) -> Experiment:
        """A dataset's preset leaves alone what a teacher has hidden, where it suits the data."""
        settings = fresh.settings
        for name in hidden_settings(self.view.controls):
            with suppress(BadInputError):
                settings = settings.but(**{name: getattr(self.settings, name)})
        return replace(fresh, settings=settings)

    def leave_lesson(self) -> None:
        """Go back to the task that the lesson interrupted, or else keep this experiment."""
        before = self.way_back.before_the_lesson
        if before and before.view.goal:
            return self.open(
                before.experiment, before.view.but(play=False, compare=self.view.compare)
            )
        set_by_steps = ("lesson", "lesson_step", "controls", "title", "note", "goal")
        return self.open(
            self.experiment, self.view.but(**{name: VIEW[name].neutral for name in set_by_steps})
        )

    def restart(self) -> None:
        self.open(self.experiment.restarted(self.epoch), replace(self.view, epoch=0, play=False))

    def new_weights(self) -> None:
        self.open(self.experiment.reseeded(self.epoch), replace(self.view, epoch=0))

    def carry_on(self) -> None:
        """After a stop, lift the rules that stand in the way, as a recorded change."""
        if self.run.seek(self.epoch + 1) == self.epoch and (lifted := lifts(self.run)):
            self.edit(**lifted)

    def undo(self) -> None:
        """The pinned runs stay, unless they are just those that the undone step brought in."""
        if self.can_undo:
            moment = self.way_back.moments.pop()
            pins = moment.view if moment.brought_pins == self.view.compare else self.view
            self.run = self.run.following(moment.experiment)
            self.view = replace(
                moment.view, play=False, compare=pins.compare, present=self.view.present
            )


def _worth_keeping(view: View) -> tuple[object, ...]:
    """The parts of a view whose loss Undo makes good: the place in the run, and what was set."""
    return view.epoch, view.title, view.note, view.goal, view.controls, view.lesson


def _suiting(run: Run, view: View) -> Run:
    """The run, unless the view holds a typed sequence that it cannot read."""
    if isinstance(run.problem, SequenceProblem):
        run.problem.typed(view.sequence)
    return run


def _check_length(experiment: Experiment, view: View) -> None:
    """Refuse what the address bar could not hold, wherever the player then takes the view."""
    switches = {name: True for name, value in vars(view).items() if value is False}
    write_address(experiment, view.but(epoch=MAX_EPOCHS, speed="max", **switches))
