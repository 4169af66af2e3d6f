"""What the server does beside running pages."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from threadpoolctl import threadpool_limits

from playground.hosts.server.visit import VISITS

SWEEP_SECONDS = 60


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    threadpool_limits(1, "blas")  # on matrices this small, more threads only burn other cores
    gc.freeze()  # what is loaded by now stays for good, so no collection need look at it
    sweeper = asyncio.create_task(_sweep())
    yield
    sweeper.cancel()


async def _sweep() -> None:
    """Collect garbage now and again, since config.toml turns that off after each rerun."""
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        if any(visit.session.send is None for visit in list(VISITS.values())):  # someone has left
            gc.collect()
