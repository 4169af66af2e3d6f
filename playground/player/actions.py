"""What the player's own buttons do to the desk."""

from collections.abc import Callable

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


ACTIONS: dict[str, Callable[..., None]] = {
    "restart": Desk.restart,
    "new-weights": Desk.new_weights,
    "undo": Desk.undo,
    "set-weight": _set_weight,
    "play-on": _play_on,
    "step-on": _step_on,
    "feature": _switch_feature,
    "add-point": add_point,
    "erase-point": erase_point,
}
