"""Declares the request for a hand-in, and its answers."""

from typing import Literal, TypeAlias, TypedDict

from playground.player.protocol.view import PlayerState


class HandInRequest(PlayerState):
    """Asks for the hand-in at the epoch on screen, as a link or as a saved experiment."""

    type: Literal["hand-in"]
    ticket: int
    form: Literal["link", "file"]
    withTable: bool | None  # None until the user chooses: only a table that came in a link goes
    student: str  # a personal exercise keeps the name that it was made for
    answer: str


class HandInLink(TypedDict):
    """Answers the hand-in request that had this ticket."""

    type: Literal["hand-in"]
    ticket: int
    epoch: int
    missed: list[str]  # the wording of each condition of the goal that is not met
    withTable: bool | None  # whether the link holds the user's table; None if there is no table
    link: str  # empty if it would be too long
    instead: str  # what to do in that case


class HandInFile(TypedDict):
    """One piece of the saved experiment. A large one in one message would hold up a server."""

    type: Literal["hand-in-file"]
    ticket: int
    piece: str  # of the file's base64
    isLast: bool


class HandInRefused(TypedDict):
    """Says why a hand-in request could not be met."""

    type: Literal["hand-in-refused"]
    ticket: int
    text: str


HandInReply: TypeAlias = HandInLink | HandInFile | HandInRefused
