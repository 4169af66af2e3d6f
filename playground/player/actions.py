"""What the player's own buttons do to the desk."""

from collections.abc import Callable

from playground.analysis.status import status
from playground.experiment.changes import TYPED_WEIGHT
from playground.experiment.desk import Desk
from playground.experiment.own_data import add_point, erase_point


def _play_on(desk: Desk) -> None:
    desk.carry_on()
    desk.show(play=True)


def _step_on(desk: Desk) -> None:
    desk.carry_on()
    desk.show(epoch=desk.run.seek(desk.epoch + 1))


def _set_weight(desk: Desk, name: str, text: str) -> None:
    desk.edit(**{name: TYPED_WEIGHT.read_typed("A weight or a bias", text)})


def _switch_feature(desk: Desk, feature: str, on: bool) -> None:
    others = set(desk.settings.features) - {feature}
    desk.edit(features=sorted(others | {feature} if on else others))


def _take_cure(desk: Desk) -> None:
    """Apply the cure that the status offers at the epoch on screen, if it still offers one."""
    run, epoch = desk.run, desk.epoch
    if cure := status(run, epoch, run.snapshot(epoch).model.parameters, desk.view).cure:
        desk.open(cure.applied(desk.experiment, epoch), desk.view.but(epoch=cure.epoch))


ACTIONS: dict[str, Callable[..., None]] = {
    "restart": Desk.restart,
    "new-weights": Desk.new_weights,
    "undo": Desk.undo,
    "cure": _take_cure,
    "set-weight": _set_weight,
    "play-on": _play_on,
    "step-on": _step_on,
    "feature": _switch_feature,
    "add-point": add_point,
    "erase-point": erase_point,
}
