"""Finds the player's own files, which every host serves."""

from functools import cache
from pathlib import Path

STATIC = Path(__file__).parent / "static"
HOST_FOLDERS = ("streamlit/", "site/")  # scripts that only one host runs


@cache
def modules(host: str = "") -> dict[str, str]:
    """Return the source of the player's scripts and this host's, by their paths within static/."""
    paths = {path.relative_to(STATIC).as_posix(): path for path in sorted(STATIC.rglob("*.js"))}
    return {
        name: path.read_text("utf-8")
        for name, path in paths.items()
        if name.startswith(f"{host}/") or not name.startswith(HOST_FOLDERS)
    }
