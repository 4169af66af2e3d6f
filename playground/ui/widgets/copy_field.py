"""Text with a copy button. That of `st.code` does nothing on a network served over plain http."""

from pathlib import Path

import streamlit as st

MARKUP = '<div><input readonly><button aria-live="polite"></button></div>'
SCRIPT, STYLES = (Path(__file__).with_suffix(end).read_text("utf-8") for end in (".js", ".css"))


def copy_field(label: str, text: str) -> None:
    """Show the text and its button. A page can have one field of each label."""
    component = st.components.v2.component("copy_field", html=MARKUP, css=STYLES, js=SCRIPT)
    # Without a key, new text would replace the button, and a click in progress would be lost.
    component(key=f"copy-{label}", data={"label": label, "text": text})
