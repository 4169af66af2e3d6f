"""The hand-ins that came as files. An uploader would forget them when its tab is left."""

from collections import Counter

import streamlit as st

from playground.experiment.desk import Desk
from playground.ui.binding import bind


def handed_files() -> list[tuple[str, bytes]]:
    """An uploader, and under it the list of all that it was given. Each has a name of its own."""
    given: dict[str, tuple[str, bytes]] = st.session_state.setdefault("handed_files", {})
    key = f"class-upload-{st.session_state.setdefault('class_uploads', 0)}"

    def take() -> None:
        given.update({file.file_id: (file.name, file.getvalue()) for file in st.session_state[key]})
        st.session_state.class_uploads += 1  # an empty uploader takes this one's place

    st.file_uploader(
        "Saved experiments",
        type="json",
        accept_multiple_files=True,
        key=key,
        help="For hand-ins too long for a link; each is listed under the name of its file.",
        on_change=take,
    )
    names, seen = dict[str, str](), Counter[str]()
    for file_id, (name, _) in given.items():
        seen[name] += 1
        names[file_id] = name if seen[name] == 1 else f"{name} ({seen[name]})"

    def keep(_desk: Desk, chosen: list[str]) -> None:
        for removed in names.keys() - set(chosen):
            given.pop(removed, None)

    if names:
        binding = bind("class-files", list(names), keep)
        sentence = "Remove a file here to leave it out."
        st.multiselect(
            "Files to mark", names, list(names), names.__getitem__, binding.key, sentence, wrap=True
        )
    return [(names[file_id], raw) for file_id, (_, raw) in given.items()]
