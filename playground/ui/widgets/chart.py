"""A figure that does not move, and the format in which its camera button downloads it."""

from typing import Any, Literal

import plotly.graph_objects as go
import streamlit as st

from playground.ui.visit import current_visit

CONFIG = {
    "displaylogo": False,
    "showSendToCloud": False,
    "modeBarButtons": [["toImage", "resetScale2d"]],
}
PRESENTING_FONT = 17
PICTURE_SCALES = {"png": 3, "svg": 1}


def chart(
    figure: go.Figure,
    key: str,
    summary: str,
    height: int | Literal["stretch"] = 340,
    **options: Any,
) -> Any:
    """Show a figure.

    `summary` says in a sentence what the figure shows, for people who cannot see it.

    A figure that stretches gets its height from a style sheet, to suit the window.
    """
    if current_visit().workspace.view.present:
        figure.update_layout(font_size=PRESENTING_FONT)
    chosen = _picture_format()
    picture = {"format": chosen, "scale": PICTURE_SCALES[chosen], "filename": key}
    config = {**CONFIG, "toImageButtonOptions": picture}
    return st.plotly_chart(figure, key=key, alt=summary, height=height, config=config, **options)


def picture_format_control() -> None:
    st.radio(
        "Still figures download as",
        list(PICTURE_SCALES),
        list(PICTURE_SCALES).index(_picture_format()),
        format_func=str.upper,
        key="picture-format",
        help="Point at a figure for its download button; moving figures have one for each format.",
        on_change=_keep_picture_format,  # a callback runs even if the menu has closed meanwhile
        horizontal=True,
    )


def _keep_picture_format() -> None:
    st.session_state.picture_format = st.session_state["picture-format"]


def _picture_format() -> str:
    """Return the chosen picture format.

    It is kept apart from its widget, whose value goes when the menu closes.
    """
    chosen: str = st.session_state.get("picture_format", "png")
    return chosen
