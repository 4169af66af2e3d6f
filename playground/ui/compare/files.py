"""The hand-ins that came as files. An uploader would forget them when its tab is left."""

from collections.abc import Container
from itertools import chain, count

import streamlit as st

from playground.ui.widgets.binding import bind
from playground.ui.widgets.uploads import uploader
from playground.workspace.workspace import Workspace

FILE_TYPES = ("csv", "xlsx", "zip", "json", "tsv", "txt", "xls", "ods", "html")


def handed_files() -> list[tuple[str, bytes]]:
    """Show an uploader, and under it the list of all that it was given."""
    given: dict[str, bytes] = st.session_state.setdefault("handed_files", {})
    names = list(given)

    def take(name: str, raw: bytes) -> None:
        given[_unused(name, given)] = raw

    def keep(_workspace: Workspace, chosen: list[str]) -> None:
        for removed in set(names) - set(chosen):
            given.pop(removed, None)

    uploader(
        "Files",
        "class-upload",
        take,
        type=FILE_TYPES,
        accept_multiple_files=True,
        help="A course system's table of up to 5 MB with a link in each row, its ZIP of "
        "submissions, or saved experiments.",
    )
    if names:
        binding = bind("class-files", names, keep)
        sentence = "Remove a file here to leave it out."
        st.multiselect("Files to mark", names, names, key=binding.key, help=sentence, wrap=True)
    return list(given.items())


def _unused(name: str, taken: Container[str]) -> str:
    """Find a file name that is not taken, since many students send an experiment.json."""
    numbered = (f"{name} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)
