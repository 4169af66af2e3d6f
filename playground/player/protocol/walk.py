"""Declares Step by step: what the player shows of one update, and its actions."""

from typing import Literal, TypedDict

from playground.player.protocol.view import NoValues, PlayerState


class Walk(TypedDict):
    """The stage of one update that is on screen."""


class WalkAct(PlayerState):
    type: Literal["act"]
    name: Literal["walk-next"]
    values: NoValues
