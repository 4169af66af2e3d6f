"""The keys that a page acts on. The player's own are in player/static/keys.js."""

from functools import partial

from playground.experiment.desk import Desk
from playground.lessons.following import neighbour, open_neighbour
from playground.ui.binding import Action
from playground.ui.step_page import current_walk


def page_keys(desk: Desk, page: str) -> dict[str, Action]:
    """Return what each key does on this page, by the browser's name for the key."""
    keys: dict[str, Action] = {}
    if page == "step" and len(desk.run.problem.train):
        walk = current_walk()
        keys |= dict.fromkeys(("ArrowLeft", "PageUp"), walk.back)
        keys |= dict.fromkeys(("ArrowRight", "PageDown"), walk.forward)
    elif page in ("", "sequences") and desk.view.lesson:
        keys |= {"PageUp": partial(_turn, by=-1), "PageDown": partial(_turn, by=1)}
    if desk.view.present:
        keys["Escape"] = lambda desk: desk.show(present=False)
    return keys


def _turn(desk: Desk, by: int) -> None:
    if desk.view.lesson and neighbour(desk.view, by):
        open_neighbour(desk, by=by)
