"""Declares the request for the loss curve that a lesson's step shows of the step before it."""

from typing import Literal, TypedDict

from playground.player.protocol.frames import Frames


class GhostRequest(TypedDict):
    """Asks for that run's metrics, from epoch `known` on."""

    type: Literal["ghost"]
    revision: int
    known: int


class GhostReply(TypedDict):
    """Answers after one slice of training. The player asks again until the run has ended."""

    type: Literal["ghost"]
    revision: int
    metrics: Frames | None  # with no frames; None if this scene has no such curve
