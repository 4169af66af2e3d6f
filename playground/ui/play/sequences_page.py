"""The Sequences page: the same player and controls, on a recurrent network."""

from playground.ui.play.stage import stage
from playground.ui.sidebar import sidebar
from playground.ui.visit import current_visit


def sequences_page() -> None:
    workspace = current_visit().workspace
    stage(workspace)
    if not workspace.view.present:
        sidebar(workspace)
