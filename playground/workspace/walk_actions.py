"""What the buttons of Step by step do to the workspace."""

from collections.abc import Callable

WALK_ACTIONS: dict[str, Callable[..., None]] = {}
