"""A link names its table without holding it, so the page asks for the table again."""

import streamlit as st

from playground.data.tables.origin import read_origin
from playground.data.tables.selection import select_again
from playground.errors import BadInputError
from playground.experiment.links import MissingTableError
from playground.ui.table_source import table_source
from playground.ui.text import plain
from playground.ui.visit import current_visit


def table_again(missing: MissingTableError) -> bool:
    """True once the right table has been given, and the link's experiment is on the desk."""
    st.subheader("Open your table again", anchor=False)
    st.write(
        "This link holds the experiment, but not its table: your data stays out of the address. "
        "Give the same file or cells, and it carries on where it was."
    )
    draft = table_source()
    if draft is None:
        return False
    try:
        draft.reading, choices = read_origin(missing.origin)
        current_visit().give_table(select_again(draft.table, choices, missing.fingerprint))
    except BadInputError as error:
        st.error(plain(str(error)), icon=":material/error:")
        return False
    draft.choices = choices
    return True
