"""A group of simulated visitors who arrive, change η and leave, and what it costs the server."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from time import perf_counter, process_time
from typing import NamedTuple

import psutil

from bench.harness import CIRCLE, report
from bench.visitor import Visitor
from tests.browser.driver import Server

ARRIVALS_A_SECOND = 10


class Spell(NamedTuple):
    """What happened in one stretch of time."""

    rates: list[float]  # each visitor's epochs a second
    kilobytes: float  # a second, to all of them
    server: float  # per cent of a core
    simulation: float  # the same for this process, which competes with the server


class Group:
    def __init__(self, server: Server, links: Sequence[str]) -> None:
        self.process = psutil.Process(server.process.pid)
        self.visitors = [Visitor(server.url, link) for link in links]
        self.answers: list[float] = []  # milliseconds

    async def arrive(self) -> None:
        await self._each(Visitor.open, len(self.visitors) / ARRIVALS_A_SECOND)

    async def change_eta(self, within: float) -> None:
        """Everyone changes η once in this many seconds."""

        async def change(visitor: Visitor) -> None:
            self.answers.append(await visitor.change_eta())

        await asyncio.gather(self._each(change, within), asyncio.sleep(within))

    async def leave(self) -> None:
        await asyncio.gather(*(visitor.leave() for visitor in self.visitors))

    def set(self, **view: object) -> None:
        for visitor in self.visitors:
            if not visitor.fault:
                visitor.playback.set(**view)

    async def watch(self, activity: Awaitable[None]) -> Spell:
        def counters() -> list[float]:
            received = sum(visitor.received for visitor in self.visitors)
            played = [visitor.playback.played for visitor in self.visitors]
            cpu = self.process.cpu_times()
            return [received / 1000, 100 * (cpu.user + cpu.system), 100 * process_time(), *played]

        before, started = counters(), perf_counter()
        await activity
        seconds = perf_counter() - started
        kilobytes, server, simulation, *rates = (
            (new - old) / seconds for old, new in zip(before, counters(), strict=True)
        )
        return Spell(rates, kilobytes, server, simulation)

    def report_faults(self) -> None:
        faults = Counter(repr(visitor.fault) for visitor in self.visitors if visitor.fault)
        report(f"visitors who failed, of {len(self.visitors)}", faults.total(), most=0)
        for fault, count in faults.items():
            print(f"    {count} × {fault}")

    async def _each(self, act: Callable[[Visitor], Awaitable[None]], within: float) -> None:
        """Everyone acts, evenly spread over these seconds. One who fails is counted, and stops."""

        async def one(place: int, visitor: Visitor) -> None:
            await asyncio.sleep(within * place / len(self.visitors))
            try:
                if not visitor.fault:
                    await act(visitor)
            except Exception as error:
                visitor.fault = error

        await asyncio.gather(*(one(*each) for each in enumerate(self.visitors)))


@asynccontextmanager
async def gathering(server: Server, link: str, count: int) -> AsyncIterator[Group]:
    """Visitors with their first frames on screen. Their seeds differ, so they share no work."""
    group = Group(server, [f"{link}&seed={n}&data_seed={n}" for n in range(1, count + 1)])
    await group.arrive()
    try:
        yield group
    finally:
        await group.leave()


async def warm_up(server: Server) -> None:
    """A server's first visitor pays for its imports, and is left out of every measurement."""
    visitor = Visitor(server.url, CIRCLE)
    await visitor.open()
    await visitor.change_eta()
    await asyncio.sleep(0.5)
    await visitor.leave()
