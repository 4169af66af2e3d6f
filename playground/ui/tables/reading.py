"""What was understood of a file, and the controls that settle what was only guessed."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playground.data.own import MAX_ROWS, spelled
from playground.data.tables.reader import Table
from playground.data.tables.reading import DECIMALS, ENCODINGS, SEPARATORS, Reading, counted
from playground.errors import BadInputError
from playground.ui.tables.source import Draft
from playground.ui.widgets.text import plain
from playground.values.kinds import Whole

PREVIEW_ROWS, PREVIEW_COLUMNS = 200, 100
HEADER_LINE = Whole(0, 1_000_000)


def preview(draft: Draft, table: Table) -> None:
    rows, columns = table.frame.shape
    header = f"header on line {table.used.header}" if table.used.header else "no header"
    if table.is_arff:
        header = "named as its ARFF header says"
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


def offer_sample(draft: Draft) -> None:
    def take() -> None:
        draft.reading = replace(draft.reading, sample_seed=0)

    st.button(
        f"Take a random sample of {MAX_ROWS:,} rows",
        on_click=take,
        type="primary",
        help="The sample is seeded, so the same file always gives the same rows.",
    )


def reading_controls(draft: Draft, table: Table | None) -> None:
    """Show the controls for how the file is read.

    They stay on screen when the file is refused, because one of them may be the cure.
    """
    used = table.used if table else Reading()
    sheets = draft.last_read.sheets if draft.last_read else ()
    is_needed = not table or bool(table.report.doubts)
    key = f"table-reading-{draft.number}-{is_needed}"  # so that it stays as the user left it
    with st.expander("How it is read", expanded=is_needed, key=key, on_change="rerun"):
        first, second, third, fourth = st.columns(4)
        menu = partial(_menu, draft, used)
        if sheets:
            with first:
                names = {k: f"{k + 1}. {name}" for k, name in enumerate(sheets)}
                menu("sheet", "Sheet", names, "The sheet that holds the table.")
        elif isinstance(draft.source, bytes):
            with fourth:
                menu("encoding", "Encoding", ENCODINGS, "Change it if letters look wrong.")
        if not (table and table.is_arff):
            if not sheets:
                with first:
                    menu("separator", "Separator", SEPARATORS, "What stands between two cells.")
            with second:
                menu("decimal", "Decimal mark", DECIMALS, "Settles numbers such as 1,234.")
            if problem := _header_field(third, draft, table):
                st.error(plain(problem), icon=":material/error:")
        if table:
            _text_controls(draft, table)


def _header_field(place: DeltaGenerator, draft: Draft, table: Table | None) -> str | None:
    """Show the field. An entry that is not a line's number is undone, and the reason returned."""
    key, label, asked = f"table-header-{draft.number}", "Header line", draft.reading.header
    st.session_state[key] = "" if asked is None else str(asked)

    def settle() -> None:
        text = st.session_state[key].strip()
        try:
            line = HEADER_LINE.read_typed(label, text) if text else None
            draft.reading = replace(draft.reading, header=line)
        except BadInputError as error:
            st.session_state[f"{key}-problem"] = str(error)

    place.text_input(
        label,
        key=key,
        on_change=settle,
        autocomplete="off",
        placeholder=f"Guess: {table.used.header}" if table else "Guess",
        help="The line that names the columns, or 0 if none does.",
    )
    problem: str | None = st.session_state.pop(f"{key}-problem", None)
    return problem


def _text_controls(draft: Draft, table: Table) -> None:
    first, second, narrow = st.columns([3, 3, 2], vertical_alignment="bottom")
    first.multiselect(
        "Read as text",
        range(len(table.names)),
        format_func=table.names.__getitem__,
        placeholder="No column of numbers",
        help="For numbers that are only codes, such as 1, 2 and 3 for three regions.",
        **_setting(draft, "text", *table.names),
    )
    second.multiselect(
        "Keep NA in",
        range(len(table.names)),
        format_func=table.names.__getitem__,
        placeholder="No column",
        help="For text in which NA is a name, such as North America, and not a missing value.",
        **_setting(draft, "keep_na", *table.names),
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
    """Return a widget's key, and the callback that ties it to the draft's reading."""
    key = f"table-{name}-{draft.number}-{hash(columns)}"
    asked = getattr(draft.reading, name)
    st.session_state[key] = [k for k in asked if k < len(columns)] if columns else asked

    def settle() -> None:
        value = st.session_state[key]
        changes: dict[str, Any] = {name: tuple(value) if columns else value}
        if name in ("sheet", "separator"):  # the columns will be other ones
            changes |= {"text": (), "keep_na": ()}
        draft.reading = replace(draft.reading, **changes)

    return {"key": key, "on_change": settle}
