"""The field for the address of the teacher's static site. Only their browser remembers it."""

from pathlib import Path

import streamlit as st

from playground.ui.widgets import copy_field

KEY = "site-address"
MARKUP = """\
<label for="address">Your site's address</label>
<div>
  <input id="address" inputmode="url" autocomplete="off" spellcheck="false" maxlength="9000"
    placeholder="https://name.github.io/backprop-playground/">
  <button aria-label="Clear the site's address">Clear</button>
</div>"""
SCRIPT, STYLES = (Path(__file__).with_suffix(end).read_text("utf-8") for end in (".js", ".css"))


def site_address_field() -> str:
    """Show the field, and return its text as it was typed."""
    text = str(st.session_state.get(KEY, {}).get("text") or "")
    styles = copy_field.STYLES + STYLES
    component = st.components.v2.component("site_address", html=MARKUP, css=styles, js=SCRIPT)
    component(key=KEY, data={"text": text}, on_text_change=lambda: None)
    return text
