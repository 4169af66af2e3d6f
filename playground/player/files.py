"""Finds the player's own files, which every host serves."""

from functools import cache
from pathlib import Path

STATIC = Path(__file__).parent / "static"


@cache
def modules() -> dict[str, str]:
    """Return the source of each script, by its path within static/."""
    paths = sorted(STATIC.rglob("*.js"))
    return {path.relative_to(STATIC).as_posix(): path.read_text("utf-8") for path in paths}
