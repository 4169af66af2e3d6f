"""The keys that a page acts on. The player's own are in player/static/controls/keys.js."""

from playground.ui.step.page import current_walkthrough
from playground.ui.widgets.binding import Action
from playground.workspace.workspace import Workspace


def page_keys(workspace: Workspace, page: str) -> dict[str, Action]:
    """Return what each key does on this page, by the browser's name for the key."""
    keys: dict[str, Action] = {}
    if page == "step" and len(workspace.run.problem.train):
        walk = current_walkthrough()
        keys |= dict.fromkeys(("ArrowLeft", "PageUp"), walk.back)
        keys |= dict.fromkeys(("ArrowRight", "PageDown"), walk.forward)
    if workspace.view.present:
        if page not in ("", "sequences"):  # where the player takes them
            for key in ("PageUp", "PageDown"):  # or a clicker would scroll the page away
                keys.setdefault(key, lambda _workspace: None)
        keys["Escape"] = lambda workspace: workspace.show(present=False)
    return keys
