"""Freeing an upload once the page has taken it.

Streamlit holds an upload until the browser sends a DELETE to the address that it was PUT to. The
browser sends none when an uploader leaves the page, so the server sends itself that request.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from starlette.types import ASGIApp, Message, Receive, Scope, Send

UNCLAIMED_SECONDS = 3600  # an upload that no page has taken by then is deleted too

_RELEASES: dict[str, Callable[[], object]] = {}  # by the id of each file that is still held


def release_upload(file_id: str) -> None:
    if release := _RELEASES.get(file_id):
        release()


def releasing_uploads(app: ASGIApp) -> ASGIApp:
    """Middleware that deletes each upload once an `uploader` has taken it."""
    waiting: set[asyncio.Task[None]] = set()  # the event loop alone would not keep them alive

    async def delete_when_taken(upload: Scope, file_id: str, taken: asyncio.Event) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(taken.wait(), UNCLAIMED_SECONDS)
        _RELEASES.pop(file_id, None)
        await app({**upload, "method": "DELETE"}, _no_body, _ignore)

    async def watching(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "PUT":
            return await app(scope, receive, send)
        upload, file_id = dict(scope), scope["path"].rpartition("/")[2]

        async def note_upload(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] < 300:
                taken, loop = asyncio.Event(), asyncio.get_running_loop()
                _RELEASES[file_id] = partial(loop.call_soon_threadsafe, taken.set)
                waiting.add(task := loop.create_task(delete_when_taken(upload, file_id, taken)))
                task.add_done_callback(waiting.discard)
            await send(message)

        return await app(scope, receive, note_upload)

    return watching


async def _no_body() -> Message:
    return {"type": "http.request"}


async def _ignore(_answer: Message) -> None:
    pass
