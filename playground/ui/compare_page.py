"""The Compare page."""

import streamlit as st

from playground.analysis.comparison import Comparison
from playground.errors import BadInputError
from playground.ui.compare_class import class_tab
from playground.ui.compare_pins import pins_tab
from playground.ui.compare_state import current_shelf
from playground.ui.compare_sweep import sweep_tab
from playground.ui.drafts import DRAFT
from playground.ui.sidebar import sidebar
from playground.ui.text import plain
from playground.ui.visit import current_visit, on_desk

TABS = {"Pinned runs": pins_tab, "Sweep": sweep_tab, "Class": class_tab}
OPEN_TAB = f"{DRAFT}compare-tab"


def compare_page() -> None:
    desk = current_visit().pause()
    sidebar(desk)
    try:
        comparison = Comparison.unpacked(desk.view.compare)
    except BadInputError as error:
        st.error(f"This link's comparison cannot be opened: {plain(str(error))}")
        st.button("Start a new comparison", on_click=on_desk(lambda desk: desk.show(compare="")))
        return
    shelf, only_sweep = current_shelf(), comparison.sweep and not comparison.pins
    st.session_state.setdefault(OPEN_TAB, shelf.tab or list(TABS)[1 if only_sweep else 0])
    tabs = st.tabs(list(TABS), key=OPEN_TAB, on_change="rerun")
    for tab, (name, draw) in zip(tabs, TABS.items(), strict=True):
        if tab.open:  # only what is in view is trained
            shelf.tab = name
            with tab:
                draw(desk, comparison)
