"""A link names its table without holding it, so the page asks for the table again."""

import streamlit as st

from playground.errors import BadInputError
from playground.experiment.formats.query import MissingTableError
from playground.ui.tables.source import table_source
from playground.ui.visit import current_visit
from playground.ui.widgets.text import plain


def table_again(missing: MissingTableError) -> bool:
    """Ask for the link's table.

    Return True once the right one is given and the experiment is open.
    """
    st.subheader("Open your table again", anchor=False)
    st.write(
        "This link holds the experiment, but not its table: your data stays out of the address. "
        "Give the same file or cells, and it carries on where it was."
    )
    draft = table_source()
    if draft is None:
        return False
    try:
        table = draft.reopen(missing.origin, missing.fingerprint)
        with current_visit().editing() as workspace:
            workspace.give_table(table)
    except BadInputError as error:
        st.error(plain(str(error)), icon=":material/error:")
        return False
    return True
