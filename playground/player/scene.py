"""A scene tells the player which experiment to show, and where in it to be."""

from playground.analysis.compare.change_words import SYMBOLS
from playground.experiment.changes import Change
from playground.experiment.view import VIEW
from playground.figures.style import Spec
from playground.workspace.workspace import Workspace

# The player owns these values of the view. It reports them, and adds them to the address itself.
PLAYERS_OWN = ("epoch", "play", "speed", "log", "show_test", "regions")
NEUTRAL_VIEW = {name: VIEW[name].neutral for name in PLAYERS_OWN}


def scene(workspace: Workspace) -> Spec:
    """`Scene` in static/types.d.ts describes each key."""
    experiment, view = workspace.experiment, workspace.view
    marks: dict[int, list[str]] = {}
    for change in experiment.changes:
        marks.setdefault(change.epoch, []).append(_label(change))
    return {
        "link": workspace.link(**NEUTRAL_VIEW),
        "canUndo": workspace.can_undo,
        "view": {name: getattr(view, name) for name in PLAYERS_OWN},
        "neutral": NEUTRAL_VIEW,
        "title": view.title,
        "note": view.note,
        "goal": [condition.wording for condition in view.goal],
        "present": view.present,
        "controls": view.controls,
        "marks": [{"epoch": epoch, "labels": labels} for epoch, labels in marks.items()],
    }


def _label(change: Change) -> str:
    value = f"{change.value:.3g}" if isinstance(change.value, float) else change.value
    return f"{SYMBOLS.get(change.name, change.name)} = {value}"
