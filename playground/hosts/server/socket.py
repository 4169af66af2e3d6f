"""The player's own websocket. Frames flow here, so playing never reruns the page."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from playground.figures.style import Spec
from playground.hosts.server.visit import VISITS, Visit
from playground.player.protocol import MalformedMessageError, read_message

UNKNOWN_VISIT = 4404
HELLO_SECONDS = 30
HEARTBEAT_SECONDS = 2  # the longest silence, so that the player can tell when the line is dead
FEW_FRAMES = 8  # what the player asks for after a change or a jump

# On a busy server, filling buffers queues up. A frame that someone is waiting for goes round that.
TOPPING_UP = ThreadPoolExecutor(3)
AWAITED = ThreadPoolExecutor(16)

# With many waiting, slices shrink, so that everyone plays slowly and nobody stands still.
WHOLE_SLICES, LEAST_SHARE = 10, 0.15
REQUESTS: set[asyncio.Task[None]] = set()  # those not yet answered


async def player_socket(socket: WebSocket) -> None:
    """The first message names the visit. The token stays out of URLs, and so out of logs."""
    if not _is_from_our_page(socket):
        return await socket.close(WS_1008_POLICY_VIOLATION)
    await socket.accept()
    try:
        hello = await asyncio.wait_for(_next_message(socket), HELLO_SECONDS)
        if hello["type"] == "hello" and (visit := VISITS.get(hello["token"])):
            await _converse(socket, visit, hello)
        else:
            await socket.close(UNKNOWN_VISIT)
    except* MalformedMessageError:
        await socket.close(WS_1008_POLICY_VIOLATION)
    except* (WebSocketDisconnect, TimeoutError):
        pass


def _is_from_our_page(socket: WebSocket) -> bool:
    """Check the Origin header against the host and the options that Streamlit's own socket uses."""
    origin = socket.headers.get("origin")  # only a browser sends one
    if origin is None or not st.get_option("server.enableCORS"):
        return True
    allowed = [*st.get_option("server.corsAllowedOrigins"), st.get_option("browser.serverAddress")]
    names = {urlsplit(each if "//" in each else f"//{each}").hostname for each in allowed}
    return (
        urlsplit(origin).netloc == socket.headers.get("host") or urlsplit(origin).hostname in names
    )


async def _next_message(socket: WebSocket) -> Spec:
    received = await socket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return read_message(received.get("text") or "")


async def _converse(socket: WebSocket, visit: Visit, hello: Spec) -> None:
    loop = asyncio.get_running_loop()
    outbox: asyncio.Queue[Spec] = asyncio.Queue()

    def send(message: Spec) -> None:
        loop.call_soon_threadsafe(outbox.put_nowait, message)

    async def answer(request: Spec) -> None:
        workers = AWAITED if request["count"] in range(FEW_FRAMES + 1) else TOPPING_UP
        share = min(max(WHOLE_SLICES / len(REQUESTS), LEAST_SHARE), 1.0)
        outbox.put_nowait(await loop.run_in_executor(workers, visit.session.frames, request, share))

    async def listen() -> None:
        await run_in_threadpool(visit.receive, hello)
        training = None
        while message := await _next_message(socket):
            if message["type"] != "frames":
                await run_in_threadpool(visit.receive, message)
                continue
            if training:  # only the latest request is still wanted
                training.cancel()
            training = jobs.create_task(answer(message))  # apart, so a hold is answered at once
            REQUESTS.add(training)
            training.add_done_callback(REQUESTS.discard)

    async def speak() -> None:
        while True:
            try:
                message = await asyncio.wait_for(outbox.get(), HEARTBEAT_SECONDS)
            except TimeoutError:
                message = {"type": "heartbeat"}
            await socket.send_json(message)

    visit.session.send = send
    try:
        async with asyncio.TaskGroup() as jobs:
            jobs.create_task(listen())
            jobs.create_task(speak())
    finally:
        if visit.session.send is send:
            visit.session.send = None
