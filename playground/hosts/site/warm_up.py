"""Trains a few networks out of sight on a first visit, so that the next visit starts sooner.

Chromium stores the WebAssembly that it has optimised, but only after each further megabyte. Merely
starting Python often leaves a stored copy that lacks the interpreter's main loop, and the next
visit then optimises that loop several times over. A little training gets a good copy stored.
"""

import json
from collections.abc import Callable, Iterator

from playground.data.toys import TOYS
from playground.hosts.site.host import SiteHost
from playground.player.protocol.site import ToSite

MESSAGES: tuple[ToSite, ...] = (
    {"type": "hello", "revision": None, "view": {}},
    {"type": "frames", "revision": 1, "ticket": 1, "first": 1, "count": 60, "known": 0},
)


def warm_up(post: Callable[[str], object]) -> Iterator[None]:
    """Open each built-in dataset and train it briefly, in short steps. Nothing is kept."""
    for name in TOYS:
        host = SiteHost(f"?data={name}", "", "", post)
        for message in MESSAGES:
            host.receive(json.dumps(message))
            yield
