"""Declares what an exported replay holds, since it has no Python to talk to."""

from typing import TypedDict

from playground.player.protocol.figures import FigureSpec
from playground.player.protocol.frames import Frames
from playground.player.protocol.inside import Survey
from playground.player.protocol.scene import SceneContent


class Recording(TypedDict):
    """One run with all of its frames."""

    scene: SceneContent
    figureSpec: FigureSpec
    batches: list[Frames]
    surveys: list[Survey]
    pins: list[Frames | None]  # the metrics of each of the scene's pinned runs
