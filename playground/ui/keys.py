"""The keys that a page acts on. The player's own are in player/static/controls/keys.js."""

from functools import partial

from playground.ui.step.page import current_walkthrough
from playground.ui.widgets.binding import Action
from playground.workspace.lessons import neighbour, open_neighbour
from playground.workspace.workspace import Workspace


def page_keys(workspace: Workspace, page: str) -> dict[str, Action]:
    """Return what each key does on this page, by the browser's name for the key."""
    keys: dict[str, Action] = {}
    if page == "step" and len(workspace.run.problem.train):
        walk = current_walkthrough()
        keys |= dict.fromkeys(("ArrowLeft", "PageUp"), walk.back)
        keys |= dict.fromkeys(("ArrowRight", "PageDown"), walk.forward)
    elif page in ("", "sequences") and workspace.view.lesson:
        keys |= {"PageUp": partial(_turn, by=-1), "PageDown": partial(_turn, by=1)}
    if workspace.view.present:
        for key in ("PageUp", "PageDown"):  # or a clicker would scroll the figures away
            keys.setdefault(key, lambda _workspace: None)
        keys["Escape"] = lambda workspace: workspace.show(present=False)
    return keys


def _turn(workspace: Workspace, by: int) -> None:
    if workspace.view.lesson and neighbour(workspace.view, by):
        open_neighbour(workspace, by=by)
