"""What a control is, and how controls are grouped."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from playground.values.kinds import Choice, Kind, Number, Several, Sizes, Switch, Whole
from playground.workspace.workspace import Workspace

ControlKind: TypeAlias = Literal[
    "number",  # typed, or picked from the usual values
    "choice",  # one of the options, from a menu
    "dataset",  # the same, as tiles with pictures
    "list",  # the same, all in view; the labels may hold a user's text
    "several",  # a list of the options
    "switch",
    "text",
    "button",
    "note",  # only its label, which may hold a user's text
    "heading",  # only its label
    "table",  # the way to upload a table, which is the host's affair
]


class Slider(NamedTuple):
    low: float
    high: float
    log: bool = False


@dataclass(frozen=True)
class Control:
    name: str  # no two in a list share one
    kind: ControlKind
    label: str
    help: str = ""
    value: Any = None
    apply: Callable[[Workspace, Any], object] = lambda _workspace, _value: None
    options: Mapping[str, str] = field(default_factory=dict)  # each one's value, and its label
    accepts: Number | Whole | Sizes | None = None  # a number's range right now
    slider: Slider | None = None  # if the number can also be dragged
    placeholder: str = ""
    disabled: bool = False

    def read(self, entered: object) -> Any:
        """Turn what a person entered into the value that `apply` takes, or refuse it."""
        if self.accepts:
            return self.accepts.read_typed(self.label, str(entered))
        kinds: dict[ControlKind, Kind] = {
            "choice": Choice(self.options),
            "dataset": Choice(self.options),
            "list": Choice(self.options),
            "several": Several(self.options),
            "switch": Switch(),
        }
        return kinds[self.kind].read(self.label, entered) if self.kind in kinds else entered


class Group(NamedTuple):
    name: str
    controls: list[Control]
    paired: bool = True  # two to a row


class Section(NamedTuple):
    title: str  # a section with a title starts folded
    groups: list[Group]


def button(name: str, label: str, sentence: str, action: Callable[[Workspace], object]) -> Control:
    return Control(name, "button", label, sentence, apply=lambda workspace, _: action(workspace))


def note(name: str, text: str) -> Control:
    return Control(name, "note", text)


def with_heading(text: str, group: Group) -> list[Group]:
    """Put a heading above a group, unless it is empty."""
    heading = Control(f"{group.name}-heading", "heading", text)
    return [Group(heading.name, [heading], paired=False), group] if group.controls else []
