"""Declares the frames of a run, and the request for them."""

from typing import Literal, NotRequired, TypedDict


class Frames(TypedDict):
    """Some epochs' parameters and statuses, and the metrics that the player lacks."""

    epochs: list[int]
    parameters: str  # base64 of float64: each frame's flat vector
    statuses: list[tuple[str, str, str]]  # tone, sentence, and the cure's label or ""
    met: list[list[bool]]  # whether each frame meets each condition of the goal
    # For each frame and hidden layer, the units that the next epoch's first example drops.
    dropped: list[list[list[int]]]  # a frame with no dropout lists no layers
    readings: dict[str, str]  # by panel, base64 of float64: what it shows of each frame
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


class FramesRequest(TypedDict):
    """Asks for `count` frames from `first` on, or for one as far ahead as time allows."""

    type: Literal["frames"]
    revision: int
    ticket: int
    first: int
    count: int | Literal["leap"]
    known: int
    panel: NotRequired[str]  # the one whose readings are wanted
