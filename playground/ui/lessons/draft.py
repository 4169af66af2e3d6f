"""Holds the talk that is being written, and adds the screen to it from any page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import streamlit as st

from playground.errors import BadInputError
from playground.lessons.lesson import Step
from playground.ui.drafts import DRAFT, KEPT_TALK, RESTORED
from playground.ui.visit import current_inbox, current_visit, workspace_callback
from playground.workspace.scenes import private_tables, scene_of
from playground.workspace.talk import WORDS, Talk
from playground.workspace.workspace import Workspace

TALK = f"{DRAFT}talk"  # the tab keeps a copy, as it does of the fields below
SCREEN = "talk_screen"  # the last page that a scene could be made of


def field_key(owner_id: str, name: str) -> str:
    """Return the key of the field for one value of the talk, or of one of its scenes."""
    return f"{TALK}-{owner_id}-{name}"


def current_talk() -> Talk:
    """Return the talk, with whatever its fields now hold."""
    state = st.session_state
    talk = Talk.unpacked(state[TALK]) if TALK in state else Talk()
    vars(talk).update(_entered(talk.id, "title", "summary"))
    for scene in talk.scenes:
        talk.write(scene.id, **_entered(scene.id, *WORDS, "ghost"))
    return talk


def _entered(owner_id: str, *names: str) -> dict[str, Any]:
    keys = {name: field_key(owner_id, name) for name in names}
    return {name: st.session_state[key] for name, key in keys.items() if key in st.session_state}


@contextmanager
def editing_talk() -> Iterator[Talk]:
    talk = current_talk()
    yield talk
    st.session_state[TALK] = talk.packed()


def talk_callback(action: Callable[[Talk], object]) -> Callable[[], None]:
    """Return a button's `on_click`, which edits the talk or says why it cannot."""

    def act() -> None:
        try:
            with editing_talk() as talk:
                action(talk)
        except BadInputError as error:
            current_inbox().refusal = str(error)

    return act


def keep_talk(page: str) -> None:
    """Store the typed words, since Streamlit forgets a field that has left the page."""
    state = st.session_state
    if TALK in state:
        talk = current_talk()
        state[TALK] = talk.packed()
        # What was removed must not stay behind on a shared computer.
        state[KEPT_TALK] = replace(talk, losses=[]).packed() if talk.scenes else ""
    if RESTORED in state and "talk_restored" not in state:
        # The tab's copies belong to no field. Left here, they would later overwrite newer words.
        for key in [key for key in map(str, state) if key.startswith(f"{TALK}-")]:
            del state[key]
        state.talk_restored = True
    if page != "lessons":
        state[SCREEN] = page


def screen_page() -> str:
    """Return the page that a scene would be made of: this one, or the one before Lessons."""
    page: str = st.session_state.page
    return (
        st.session_state.get(SCREEN, current_visit().workspace.page) if page == "lessons" else page
    )


def table_switch(place: str) -> str:
    """Ask whether a private table may go into the talk. Return the key of the answer."""
    try:
        tables = private_tables(current_visit().workspace, screen_page())
    except BadInputError:  # making the scene reports it
        tables = set()
    key = f"talk-table-{place}-{'-'.join(sorted(tables))}"
    if tables:
        sentence = "Anyone who has the talk's file or link can then read every row."
        st.toggle("Put the table in the talk", key=key, help=sentence)
    return key


def screen_scene(workspace: Workspace, switch: str) -> Step:
    return scene_of(workspace, screen_page(), with_table=st.session_state.get(switch, False))


def add_scene_button(menu: str) -> None:
    """Offer to add the screen to the talk, inside the menu that has this key."""

    def add(workspace: Workspace) -> None:
        with editing_talk() as talk:
            talk.add(screen_scene(workspace, switch))
        st.session_state[menu] = False
        try:
            talk.link()
            advice = "Write its words on the Lessons page."
        except BadInputError:
            advice = "The talk is now too long for a link: see the Lessons page."
        st.toast(f"Added as scene {len(talk.scenes)}. {advice}")

    if st.session_state.page != "lessons":
        switch = table_switch("menu")
        st.button(
            "Add this as a scene",
            help="Adds what is on screen to your talk, on the Lessons page.",
            on_click=workspace_callback(add),
            icon=":material/add_to_queue:",
            width="stretch",
        )
