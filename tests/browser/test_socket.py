"""The player's socket turns away what is not its own page, and logs nothing for it."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from playground.player.protocol.server import UNKNOWN_VISIT

HELLO = {"type": "hello", "token": "nobody", "revision": None, "view": {}}
REFUSED = 1008


def closing_code(server, first_message, **options):
    with connect(f"ws://127.0.0.1:{server.port}/player/socket", proxy=None, **options) as socket:
        socket.send(first_message)
        with pytest.raises(ConnectionClosed):
            socket.recv()
    return socket.close_code


@pytest.mark.parametrize(
    "hello",
    [
        *("hello", "", "[]", "null", b"\0", '{"type": "hello"}'),
        *(json.dumps(HELLO | {key: [1]}) for key in ("token", "view", "stored", "drafts")),
    ],
)
def test_a_malformed_hello_is_refused_without_a_traceback(server, hello):
    logged = len(server.output)
    assert closing_code(server, hello) == REFUSED
    assert closing_code(server, json.dumps(HELLO)) == UNKNOWN_VISIT  # so the first is fully handled
    assert "Traceback" not in server.output[logged:]


def test_only_the_apps_own_page_may_open_the_socket(server):
    assert closing_code(server, json.dumps(HELLO), origin=server.url) == UNKNOWN_VISIT
    with pytest.raises(InvalidStatus, match="403"):
        closing_code(server, json.dumps(HELLO), origin="https://elsewhere.example")
