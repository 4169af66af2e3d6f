"""What was understood of a file, and the controls that settle what was only guessed."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from playground.data.tables.reader import Table
from playground.data.tables.reading import DECIMALS, ENCODINGS, SEPARATORS, Reading, counted
from playground.data.tables.selection import spelled
from playground.ui.tables.source import Draft
from playground.ui.widgets.text import plain

PREVIEW_ROWS, PREVIEW_COLUMNS = 200, 100


def preview(draft: Draft, table: Table) -> None:
    rows, columns = table.frame.shape
    header = f"header on line {table.used.header}" if table.used.header else "no header"
    sheet = f", sheet {table.sheets[table.used.sheet or 0]}" if len(table.sheets) > 1 else ""
    shown = f" The first {PREVIEW_ROWS} are shown." if rows > PREVIEW_ROWS else ""
    if columns > PREVIEW_COLUMNS:
        shown = f" The first {min(rows, PREVIEW_ROWS)} rows of {PREVIEW_COLUMNS} columns are shown."
    corner = table.frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    size = f"{counted(rows, 'row')}, {counted(columns, 'column')}"
    st.text(f"{draft.name}{sheet}: {size}, {header}.{shown}")
    right = st.column_config.TextColumn(alignment="right")
    st.dataframe(
        corner.map(spelled, na_action="ignore"),
        height=196,
        row_height=26,
        placeholder="missing",
        column_config={
            name: right for k, name in enumerate(corner.columns) if not table.is_text(k)
        },
    )
    for doubt in table.report.doubts[:3]:
        st.warning(plain(doubt), icon=":material/help:")
    if rest := table.report.doubts[3:] + table.report.notes:
        st.caption(plain(" ".join(rest)))


def reading_controls(draft: Draft, table: Table | None) -> None:
    """They stay on screen when the file is refused, because one of them may be the cure."""
    used = table.used if table else Reading()
    sheets = draft.last_read.sheets if draft.last_read else ()
    with st.expander("How it is read", expanded=not table or bool(table.report.doubts)):
        first, second, third, fourth = st.columns(4)
        menu = partial(_menu, draft, used)
        if sheets:
            with first:
                names = {k: f"{k + 1}. {name}" for k, name in enumerate(sheets)}
                menu("sheet", "Sheet", names, "The sheet that holds the table.")
        else:
            with first:
                menu("separator", "Separator", SEPARATORS, "What stands between two cells.")
            with fourth:
                menu("encoding", "Encoding", ENCODINGS, "Change it if letters look wrong.")
        with second:
            menu("decimal", "Decimal mark", DECIMALS, "Settles numbers such as 1,234.")
        third.number_input(
            "Header line",
            min_value=0,
            max_value=1_000_000,
            value=None,
            placeholder=f"Guess: {used.header}" if table else "Guess",
            help="The line that names the columns, or 0 if none does.",
            **_setting(draft, "header"),
        )
        if table:
            _text_controls(draft, table)


def _text_controls(draft: Draft, table: Table) -> None:
    wide, narrow = st.columns([3, 1], vertical_alignment="bottom")
    wide.multiselect(
        "Read as text",
        range(len(table.names)),
        format_func=table.names.__getitem__,
        placeholder="No column of numbers",
        help="For numbers that are only codes, such as 1, 2 and 3 for three regions.",
        **_setting(draft, "text", *table.names),
    )
    narrow.checkbox(
        "Case matters",
        help="Keeps values such as Aa and aa apart.",
        **_setting(draft, "keep_case"),
    )


def _menu(
    draft: Draft, used: Reading, name: str, label: str, options: Mapping[Any, str], help: str
) -> None:
    guess = options.get(getattr(used, name))
    st.selectbox(
        label,
        list(options),
        index=None,
        format_func=options.__getitem__,
        placeholder=f"Guess: {guess}" if guess else "Guess",
        help=help,
        **_setting(draft, name),
    )


def _setting(draft: Draft, name: str, *columns: str) -> dict[str, Any]:
    """A widget's key, and the callback that ties it to the draft's reading."""
    key = f"table-{name}-{draft.number}-{hash(columns)}"
    asked = getattr(draft.reading, name)
    st.session_state[key] = [k for k in asked if k < len(columns)] if name == "text" else asked

    def settle() -> None:
        value = st.session_state[key]
        changes: dict[str, Any] = {name: tuple(value) if name == "text" else value}
        if name in ("sheet", "separator"):  # the columns will be other ones
            changes["text"] = ()
        draft.reading = replace(draft.reading, **changes)

    return {"key": key, "on_change": settle}
