"""Finds the player's own files, which every host serves."""

from functools import cache
from pathlib import Path
from string import Template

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


@cache
def markup() -> str:
    """Return the player's HTML: markup/player.html, with each `$name` filled from its own file."""
    files = {path.stem: path.read_text("utf-8") for path in (STATIC / "markup").glob("*.html")}
    return Template(files.pop("player")).substitute(files)


@cache
def styles() -> str:
    """Return the player's style sheets as one. The layout comes last, as it overrides the rest."""
    paths = sorted(
        (STATIC / "styles").glob("*.css"),
        key=lambda path: (path.stem == "layout", path.stem != "base", path),
    )
    return "".join(path.read_text("utf-8") for path in paths)
