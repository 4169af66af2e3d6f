"""Declares every message between the player and Python, and checks those that arrive.

`make protocol` writes these declarations to static/protocol.d.ts, for the JavaScript side.
"""

import json
import re
import sys
from types import UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    TypeAlias,
    TypedDict,
    Union,
    final,
    get_args,
    get_origin,
    is_typeddict,
)

Spec: TypeAlias = dict[str, Any]  # part of a Plotly figure, as plain data
Span: TypeAlias = tuple[float, float]

# The figure spec


class Input(TypedDict):
    """One input unit: a named feature, a column as it is, or whether a column has one level."""

    label: str
    feature: str | None
    column: int
    level: int | None
    mean: float
    spread: float


class FeatureSwitch(TypedDict):
    name: str
    label: str
    on: bool


class ClassRule(TypedDict):
    """An output unit's two class targets, the value between them, and that value's net input."""

    targets: Span
    threshold: float
    boundaryNet: float


class ClassStyle(TypedDict):
    name: str
    colour: str
    glyph: str


class PlaneAxis(TypedDict):
    column: int
    name: str
    levels: list[str]


class Target(TypedDict):
    name: str
    mean: float
    spread: float


class PlaneSpec(TypedDict):
    """The plane of inputs that the surface is drawn over."""

    axes: list[PlaneAxis]
    spans: tuple[Span, Span]
    rest: list[float]  # a whole input row, whose values stand for the columns that are not axes
    note: str  # what the figure leaves out
    isCurve: bool
    targets: list[Target]
    target: int  # the regression target that is drawn
    targetSpan: Span  # its values for full orange and full blue


class ExampleCounts(TypedDict):
    train: int
    test: int


class SequenceSpec(TypedDict):
    """The sequence that a recurrent network is shown, its right answer if it has one, and λ."""

    x: list[float]
    target: list[float] | None
    leak: float
    typed: bool


class Palette(TypedDict):
    positive: str
    negative: str
    test: str


class Figures(TypedDict):
    network: Spec
    surface: Spec
    loss: Spec


class FigureSpec(TypedDict):
    """All that is needed to draw a run, apart from its frames."""

    sizes: list[int]
    activation: str
    output: str
    hiddenLimits: Span | None  # the range of a unit's values; None if it is unbounded
    outputLimits: Span | None
    classRule: ClassRule
    inputs: list[Input]
    features: list[FeatureSwitch]
    plane: PlaneSpec
    classes: list[ClassStyle]  # empty for a regression
    drawableClasses: list[ClassStyle] | None  # those that a click can add; None if none can draw
    examples: ExampleCounts
    sequence: SequenceSpec | None
    palette: Palette
    templates: dict[str, Spec]
    figures: Figures


# From Python to the player, on every host


class Frames(TypedDict):
    """Some epochs' parameters and statuses, and the metrics that the player lacks."""

    epochs: list[int]
    parameters: str  # base64 of float64: each frame's flat vector
    statuses: list[tuple[str, str, str]]  # tone, sentence, and the cure's label or ""
    met: list[list[bool]]  # whether each frame meets each condition of the goal
    history: str  # base64 of float64: the metrics of `rows` epochs, from epoch `known` on
    known: int
    rows: int
    ended: str | None  # why the run stopped at the history's last epoch


class NoFrames(TypedDict):
    """Answers a request that was made for an older scene."""

    type: Literal["frames"]
    revision: int
    ticket: int


class FramesReply(NoFrames, Frames):
    """Answers the request that had this ticket."""


class View(TypedDict):
    """The part of the view that the player owns."""

    epoch: int
    play: bool
    speed: int | Literal["max"]
    log: bool
    show_test: bool
    regions: bool


class Mark(TypedDict):
    """The changes that were made at one epoch."""

    epoch: int
    labels: list[str]


@final
class LessonCard(TypedDict):
    """The open step of a lesson, as plain text, and where its buttons lead."""

    heading: str
    question: str
    watch: str
    explanation: str
    back: Literal["step", "lesson"] | None
    next: Literal["step", "lesson"] | None
    stepByStep: bool  # whether the step leads to the Step by step page


@final
class BadLesson(TypedDict):
    """Why the lesson that a link names cannot be opened."""

    error: str


class SceneContent(TypedDict):
    """The experiment to show, and where in it to be."""

    link: str  # without the player's own view
    view: View
    neutral: View
    title: str
    note: str
    goal: list[str]  # the wording of each condition
    lesson: LessonCard | BadLesson | None
    controls: list[str]
    present: bool
    marks: list[Mark]
    canUndo: bool


class Scene(SceneContent):
    """Replaces what the player shows. Messages about an older revision are then ignored."""

    type: Literal["scene"]
    revision: int
    fork: int | None  # the first epoch that differs from the last scene's; None for the same run
    figureSpec: FigureSpec | None  # None if it is the same as the last scene's
    first: Frames | None  # the frame to open at, which saves asking for it


class Store(TypedDict):
    """Gives the workspace as text, for the tab to keep and to send back in a hello."""

    type: Literal["store"]
    value: str


class Refused(TypedDict):
    """Says why an action was refused."""

    type: Literal["refused"]
    text: str


class HandInLink(TypedDict):
    """Answers the hand-in request that had this ticket."""

    type: Literal["hand-in"]
    ticket: int
    epoch: int
    missed: list[str]  # the wording of each condition of the goal that is not met
    withTable: bool | None  # whether the link holds the user's table; None if there is no table
    link: str  # empty if it would be too long
    instead: str  # what to do in that case


class HandInFile(TypedDict):
    """One piece of the saved experiment. A large one in one message would hold up a server."""

    type: Literal["hand-in-file"]
    ticket: int
    piece: str  # of the file's base64
    isLast: bool


class HandInRefused(TypedDict):
    """Says why a hand-in request could not be met."""

    type: Literal["hand-in-refused"]
    ticket: int
    text: str


HandInReply: TypeAlias = HandInLink | HandInFile | HandInRefused
ToPlayer: TypeAlias = Scene | FramesReply | NoFrames | Store | Refused | HandInReply

# From the player to Python, on every host


class PartialView(TypedDict, total=False):
    """The values of the view that the player reports. One that is left out stays as it is."""

    epoch: int
    play: bool
    speed: int | Literal["max"]
    log: bool
    show_test: bool
    regions: bool


class Hello(TypedDict):
    """Asks for a scene. After a reload, it brings the last `Store`'s value."""

    type: Literal["hello"]
    revision: int | None
    view: PartialView
    stored: NotRequired[str | None]


class PlayerState(TypedDict):
    """Where the player is, and how many epochs' metrics it has."""

    revision: int
    view: PartialView
    known: int


class At(PlayerState):
    """Reports the player's view."""

    type: Literal["at"]


class NoValues(TypedDict):
    pass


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


class FramesRequest(TypedDict):
    """Asks for `count` frames from `first` on, or for one as far ahead as time allows."""

    type: Literal["frames"]
    revision: int
    ticket: int
    first: int
    count: int | Literal["leap"]
    known: int


class HandInRequest(PlayerState):
    """Asks for the hand-in at the epoch on screen, as a link or as a saved experiment."""

    type: Literal["hand-in"]
    ticket: int
    form: Literal["link", "file"]
    withTable: bool | None  # None until the user chooses: only a table that came in a link goes


Act: TypeAlias = PressButton | SetWeight | SwitchFeature | AddPoint | ErasePoint | UseControl
ToPython: TypeAlias = Hello | At | Act | FramesRequest | HandInRequest

# Only on the Streamlit server, whose page runs apart from the player. PlayerSession uses none.

UNKNOWN_VISIT = 4404  # the socket's closing code for a token that names no visit
HEARTBEAT_SECONDS = 2  # the longest silence, so that the player can tell when the line is dead


class ServerHello(Hello):
    """A hello that names the tab's visit."""

    token: str


class Hold(TypedDict):
    """Stops the player, because a control has changed, and asks for its epoch."""

    type: Literal["hold"]
    number: int


class HoldAnswer(At):
    """Reports the epoch at which the hold of this number stopped the player."""

    hold: int


class Refresh(TypedDict):
    """Has the player rerun the page, whose controls are out of date."""

    type: Literal["refresh"]


class OpenHandIn(TypedDict):
    """Has the player open its Hand in dialog, which the page's Share dialog leads to."""

    type: Literal["open-hand-in"]


class Heartbeat(TypedDict):
    """Shows that the connection is alive."""

    type: Literal["heartbeat"]


FromServer: TypeAlias = ToPlayer | Hold | Refresh | OpenHandIn | Heartbeat
ToServer: TypeAlias = ServerHello | HoldAnswer | At | Act | FramesRequest | HandInRequest

# On a host whose controls are drawn by the player's own panel


class Slider(TypedDict):
    low: float
    high: float
    log: bool


class ControlSpec(TypedDict):
    """One control, as workspace/controls/control.py describes it."""

    name: str
    kind: str
    label: str
    help: str
    value: str | bool | list[str] | None
    options: list[tuple[str, str]]  # value and label; for a number, its usual values
    pictures: list[str]  # a data URL for each option, if they have pictures
    steps: Span | None  # the range of a whole number that − and + change
    slider: Slider | None
    placeholder: str
    disabled: bool


class GroupSpec(TypedDict):
    name: str
    paired: bool
    controls: list[ControlSpec]


class SectionSpec(TypedDict):
    title: str
    groups: list[GroupSpec]


class Panel(TypedDict):
    """Gives the controls to draw, whenever they have changed."""

    type: Literal["panel"]
    sections: list[SectionSpec]
    entries: int  # how many uses of a control have been acted on


# Only on the static site, whose menus and pages have no Streamlit behind them


class SiteRequest(TypedDict):
    """Asks for one thing of hosts/site/host.py. A file's contents are given in base64."""

    type: Literal["request"]
    name: Literal[
        "open-link",
        "open-saved",
        "open-lesson",
        "open-lesson-file",
        "kind",
        "present",
        "link",
        "file",
    ]
    text: str


class SiteAnswer(TypedDict):
    """Answers a request, in the order of asking."""

    type: Literal["answer"]
    text: str  # a link, or a file's contents in base64
    error: str


class LeftBehind(TypedDict):
    """Lists what a TensorFlow Playground link had that could not be carried over."""

    type: Literal["left-behind"]
    sentences: list[str]


class BadLink(TypedDict):
    """Says why there is nothing to show."""

    type: Literal["bad-link"]
    text: str
    needsTable: bool


FromSite: TypeAlias = ToPlayer | Panel | SiteAnswer | LeftBehind | BadLink
ToSite: TypeAlias = ToPython | SiteRequest

# In an exported replay, which has no Python to talk to


class Recording(TypedDict):
    """One run with all of its frames."""

    scene: SceneContent
    figureSpec: FigureSpec
    batches: list[Frames]


# Checking a message


class MalformedMessageError(ValueError):
    """The text is not a message that the player would send."""


def read_message(text: str, expected: object = ToPython) -> Any:
    """Parse a message from the player, and refuse one that is not of the `expected` type."""
    try:
        message = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise MalformedMessageError("The message is not JSON.") from error
    if not conforms(message, expected):
        raise MalformedMessageError("The message is not one that the player sends.")
    return message


def conforms(value: Any, hint: Any) -> bool:
    """Check parsed JSON against one of the types that the player sends."""
    origin, args = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        fields = hint.__annotations__
        return (
            isinstance(value, dict)
            and hint.__required_keys__ <= value.keys() <= fields.keys()
            and all(conforms(each, fields[key]) for key, each in value.items())
        )
    if origin in (Union, UnionType, NotRequired):
        return any(conforms(value, each) for each in args)
    if origin is Literal:
        return value in args
    if origin is Annotated:
        return conforms(value, args[0]) and bool(re.fullmatch(args[1], value))
    if origin is list:
        return type(value) is list and all(conforms(each, args[0]) for each in value)
    if origin is tuple:
        return type(value) is list and len(value) == len(args) and all(map(conforms, value, args))
    if hint in (int, float):  # finite, and not a bool
        return type(value) in (int, hint) and abs(value) <= sys.float_info.max
    return type(value) is hint
