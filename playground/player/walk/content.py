"""Describes the stage of Step by step that is on screen."""

from playground.player.protocol.walk import Walk
from playground.workspace.workspace import Workspace


def walk_content(workspace: Workspace) -> Walk | None:
    return None
