"""The player's two Streamlit components, and the routes that they need."""

from collections.abc import Iterable
from typing import Any

import streamlit as st
from starlette.routing import BaseRoute, Route, WebSocketRoute

from playground.hosts.server.assets import edition, serve_script
from playground.hosts.server.socket import player_socket
from playground.hosts.server.visit import Visit
from playground.player.files import STATIC

LOADER = (STATIC / "loader.js").read_text("utf-8")
MARKUP = (STATIC / "player.html").read_text("utf-8")
STYLES = (STATIC / "player.css").read_text("utf-8")


def routes() -> list[BaseRoute]:
    """Streamlit does not put its base path before an app's own routes, so we do."""
    base = "/".join(["", *filter(None, st.get_option("server.baseUrlPath").split("/")), "player"])
    return [
        WebSocketRoute(f"{base}/socket", player_socket),
        Route(f"{base}/{{edition}}/{{name}}", serve_script),
    ]


def bridge(visit: Visit, page: str, keys: Iterable[str], heard: int) -> None:
    """Invisible, and on every page: it keeps the socket open and the address bar up to date.

    Turning the page empties the address. A new `page` has Streamlit call the bridge, to refill it.
    It also reports entries and the page's `keys`, until their serial numbers have been `heard`.
    """
    component = st.components.v2.component("bridge", js=LOADER)
    data = {"part": "bridge", "edition": edition(), "page": page, "token": visit.token}
    component(
        key="bridge",
        data=data | {"keys": list(keys), "heard": heard},
        on_refresh_change=lambda: None,
        on_input_change=lambda: None,
    )


def reported_input(visit: Visit) -> list[dict[str, Any]]:
    """Return the latest events from page-input.js, unless they were meant for an earlier visit."""
    report = st.session_state.get("bridge", {}).get("input")
    return report["events"] if report and report["token"] == visit.token else []


def player() -> None:
    """The transport bar, the three live figures and the status sentence."""
    component = st.components.v2.component(
        "player", html=MARKUP, css=STYLES, js=LOADER, isolate_styles=False
    )
    component(key="player", data={"part": "player", "edition": edition()})
