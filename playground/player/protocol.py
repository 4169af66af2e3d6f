"""The messages that the player sends to Python, and the check that each one is well formed."""

import json
from typing import Any


class MalformedMessageError(ValueError):
    """The text is not a message that the player would send."""


def read_message(text: str) -> dict[str, Any]:
    """Parse a message from the player, and refuse one that lacks a part or has a wrong one."""
    try:
        message = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise MalformedMessageError("The message is not JSON.") from error
    match message:
        case (
            {"type": "hello", "token": str(), "revision": int() | None, "view": dict()}
            | {"type": "at", "revision": int(), "view": dict(), "known": int()}
            | {"type": "act", "revision": int(), "view": dict(), "name": str(), "values": dict()}
            | {
                "type": "frames",
                "revision": int(),
                "first": int(),
                "count": int() | "leap",
                "ticket": int(),
                "known": int(),
            }
        ):
            return dict(message)
    raise MalformedMessageError("The message is not one that the player sends.")
