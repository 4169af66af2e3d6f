"""Declares the actions that the player's buttons and figures ask for."""

from typing import Annotated, Literal, TypeAlias, TypedDict

from playground.player.protocol.view import NoValues, PlayerState
from playground.player.protocol.walk import WalkAct


class PressButton(PlayerState):
    type: Literal["act"]
    name: Literal[
        "restart",
        "new-weights",
        "undo",
        "cure",
        "play-on",
        "step-on",
        "lesson-back",
        "lesson-next",
        "lesson-reset",
        "lesson-leave",
    ]
    values: NoValues


class TypedWeight(TypedDict):
    name: Annotated[str, r"[a-z]\d+(\.\d+)+"]  # such as w1.2.1
    text: str


class SetWeight(PlayerState):
    type: Literal["act"]
    name: Literal["set-weight"]
    values: TypedWeight


class FeatureChoice(TypedDict):
    feature: str
    on: bool


class SwitchFeature(PlayerState):
    type: Literal["act"]
    name: Literal["feature"]
    values: FeatureChoice


class LayerStep(TypedDict):
    by: Literal[-1, 1]


class StepLayers(PlayerState):
    type: Literal["act"]
    name: Literal["layers"]
    values: LayerStep


class UnitStep(LayerStep):
    layer: int  # counted from 0


class StepUnits(PlayerState):
    type: Literal["act"]
    name: Literal["units"]
    values: UnitStep


class DatasetChoice(TypedDict):
    name: str


class ChooseDataset(PlayerState):
    type: Literal["act"]
    name: Literal["dataset"]
    values: DatasetChoice


class NewPoint(TypedDict):
    inputs: tuple[float] | tuple[float, float]
    target: float


class AddPoint(PlayerState):
    type: Literal["act"]
    name: Literal["add-point"]
    values: NewPoint


class ErasedPoint(TypedDict):
    across: float
    up: float


class ErasePoint(PlayerState):
    type: Literal["act"]
    name: Literal["erase-point"]
    values: ErasedPoint


class ControlValue(TypedDict):
    name: str
    value: str | bool | list[str] | None  # a number as it was typed; None for a button


class UseControl(PlayerState):
    type: Literal["act"]
    name: Literal["control"]
    values: ControlValue


class StudentName(TypedDict):
    name: str


class SetStudent(PlayerState):
    type: Literal["act"]
    name: Literal["student"]
    values: StudentName


Act: TypeAlias = (
    PressButton
    | SetWeight
    | SwitchFeature
    | StepLayers
    | StepUnits
    | ChooseDataset
    | AddPoint
    | ErasePoint
    | UseControl
    | SetStudent
    | WalkAct
)
