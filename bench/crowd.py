"""One server process under many visitors: `python -m bench.crowd`.

The visitors are simulated (bench/visitor.py), on this machine, and each case has a new server.
A control's answer is the time from a change of η to the first frame of the changed run.
"""

import asyncio
import itertools
from argparse import Namespace
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from threading import Event
from timeit import timeit
from typing import TypeVar
from urllib.parse import urlsplit

import numpy as np

from bench import neighbours
from bench.group import Group, Spell, different, gathering, warm_up
from bench.harness import (
    CIRCLE,
    LARGEST,
    XOR,
    change_eta,
    chromium,
    drawing_rates,
    megabytes,
    new_tab,
    parser_for,
    report,
    serving,
)
from bench.visitor import CONNECTIONS
from playground import Experiment, Settings
from playground.analysis.compare.comparison import Comparison
from playground.analysis.compare.sweeps import Axis, Sweep
from tests.browser.driver import Server, Tab

Result = TypeVar("Result")

SPEED = 30
FULL_RATE = 29  # epochs a second: 30, less an allowance for the simulation's coarse clock
ANSWER_MS = 300
BESIDE_A_JOB_MS = 1000
ARRIVALS_A_SECOND = 10
SETTLE_SECONDS = 1
HALL_LINK = "?data=xor&play=1"

SWEPT = Experiment(Settings(data="circle", epochs=1000)).to_link()
SWEEP = Comparison(sweep=Sweep((Axis.read("hidden", ["2", "3", "8"]),), seeds=20), base=SWEPT)


def report_answers(label: str, answers: Sequence[float], most: float | None = None) -> None:
    if answers:
        report(f"{label}, median of {len(answers)}", median(answers), "ms")
        report(f"{label}, 95th percentile", np.percentile(answers, 95), "ms", most=most)


def report_load(spell: Spell) -> None:
    report("the server's CPU", spell.server, "% of a core")
    report("the simulation's own CPU", spell.simulation, "% of a core")


def report_play(group: Group, spell: Spell, options: Namespace, *, targets: bool) -> None:
    """In each round a player stands still for one answer, and the target allows for that."""
    least = round(SPEED * (1 - ANSWER_MS / 1000 / options.seconds), 1) if targets else None
    report("playback, mean", mean(spell.rates), "epochs/s", least=least)
    report("playback, the slowest visitor", min(spell.rates), "epochs/s")
    report_answers("answers", group.answers, ANSWER_MS if targets else None)
    report_load(spell)
    group.report_faults()


async def play(group: Group, options: Namespace, rounds: int = 1) -> Spell:
    """Everyone plays at 30 epochs a second, and changes η once in each round."""
    group.set(play=True)
    await asyncio.sleep(SETTLE_SECONDS)
    return await group.watch(group.change_eta(options.seconds, rounds))


async def cost(link: str, most_cpu: float, server: Server, options: Namespace) -> None:
    """The mean of several visitors, because one alone is lost in the rounding of CPU time."""
    count, before = options.visitors or 10, megabytes(server)
    async with gathering(server, different(link, count), count / ARRIVALS_A_SECOND) as group:
        group.set(play=True)
        await asyncio.sleep(SETTLE_SECONDS)
        playing = await group.watch(asyncio.sleep(options.seconds))
        grown = megabytes(server) - before
        group.set(play=False)
        await asyncio.sleep(SETTLE_SECONDS)
        paused = await group.watch(asyncio.sleep(options.seconds / 4))
    await asyncio.sleep(SETTLE_SECONDS)
    empty = await group.watch(asyncio.sleep(options.seconds / 4))
    report("playback", mean(playing.rates), "epochs/s", least=FULL_RATE)
    report("CPU, each", playing.server / count, "% of a core", most=most_cpu)
    report("sent to each, as compressed on the wire", playing.kilobytes / count, "kB/s", most=20)
    report("memory, each", grown / count, "MB", most=15)
    report("CPU with all paused, in total", paused.server, "% of a core")
    report("CPU with nobody there, which that should equal", empty.server, "% of a core")
    group.report_faults()


def repeat_in_chromium(
    prepare: Callable[[Tab, Path], Callable[[], Result]],
    url: str,
    ready: Event,
    begun: Event,
    over: Event,
) -> list[Result]:
    """Get a tab ready, then repeat its step until the play is over. Returns each step's result."""
    results = []
    try:
        with TemporaryDirectory() as folder, chromium() as browser, new_tab(browser, url) as tab:
            step = prepare(tab, Path(folder))
            ready.set()
            begun.wait()
            while not over.is_set():
                results.append(step())
    finally:
        ready.set()
    return results


async def play_beside_chromium(
    prepare: Callable[[Tab, Path], Callable[[], Result]],
    count: int,
    server: Server,
    options: Namespace,
) -> tuple[Group, Spell, list[Result]]:
    """Have simulated visitors play the circle, while a real one repeats a step."""
    ready, begun, over = Event(), Event(), Event()
    real = asyncio.create_task(
        asyncio.to_thread(repeat_in_chromium, prepare, server.url, ready, begun, over)
    )
    try:
        await asyncio.to_thread(ready.wait)
        async with gathering(server, different(CIRCLE, count), count / ARRIVALS_A_SECOND) as group:
            begun.set()
            spell = await play(group, options, options.rounds)
    finally:
        over.set()
        begun.set()
    return group, spell, await real


async def classroom(server: Server, options: Namespace) -> None:
    def student(tab: Tab, _folder: Path) -> Callable[[], tuple[float, float]]:
        """Each step gives the epochs drawn a second in a stretch of play, and then an answer."""
        tab.open(CIRCLE).button("Play").click()
        turns = itertools.count()
        return lambda: (drawing_rates(tab, options.seconds / 5)[0], change_eta(tab, next(turns)))

    count = (options.visitors or 30) - 1
    group, spell, steps = await play_beside_chromium(student, count, server, options)
    report_play(group, spell, options, targets=True)
    rates, answers = zip(*steps, strict=True)
    report("the real browser, drawn", mean(rates), "epochs/s")
    report_answers("the real browser's answers", answers, ANSWER_MS)


def assets_of(url: str, link: str) -> list[str]:
    """The path of everything that Chromium fetches to open this link with an empty cache."""
    fetched: list[str] = []
    with chromium() as browser, new_tab(browser, url) as tab:
        tab.page.on("request", lambda request: fetched.append(request.url))
        tab.open(link).page.wait_for_load_state("networkidle")
    return [urlsplit(each).path for each in fetched if each.startswith(url)]


async def hall(server: Server, options: Namespace) -> None:
    count = options.visitors or 200
    assets = await asyncio.to_thread(assets_of, server.url, HALL_LINK)
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(count * CONNECTIONS))
    group = Group(server, [HALL_LINK] * count)
    arriving = await group.watch(group.arrive(options.arrival, assets))
    changing = await group.watch(group.change_eta(options.seconds))
    report("the server's memory", megabytes(server), "MB")
    await group.leave()
    if group.openings:
        report(f"{len(assets)} files and a first frame, median", median(group.openings), "s")
        report("the same, 95th percentile", np.percentile(group.openings, 95), "s")
    report_load(arriving)
    print(f"  Then all change η within {options.seconds:g} s")
    report_answers("answers", group.answers)
    report_load(changing)
    group.report_faults()


async def overload(server: Server, options: Namespace) -> None:
    count = options.visitors or 100
    async with gathering(server, different(CIRCLE, count), count / ARRIVALS_A_SECOND) as group:
        spell = await play(group, options)
    report_play(group, spell, options, targets=False)


async def beside(link: str, server: Server, options: Namespace) -> None:
    """The same few visitors, first by themselves and then with one demanding neighbour."""
    count = options.visitors or 10
    async with gathering(server, different(CIRCLE, count), count / ARRIVALS_A_SECOND) as group:
        alone = await play(group, options)
        report("without the neighbour: playback, mean", mean(alone.rates), "epochs/s")
        report_answers("without the neighbour: answers", group.answers)
        group.answers.clear()
        async with gathering(server, [link]) as other:
            spell = await play(group, options)
            (neighbour,) = other.visitors
            if not (neighbour.page.busy or neighbour.playback.view.get("play")):
                raise RuntimeError("The neighbour was not at work throughout.") from neighbour.fault
    report_play(group, spell, options, targets=True)


async def beside_job(neighbour: neighbours.Neighbour, server: Server, options: Namespace) -> None:
    """A few visitors play and change η, while another keeps the server at one heavy job."""

    def timed(tab: Tab, folder: Path) -> Callable[[], float]:
        return partial(timeit, neighbour(tab, folder), number=1)

    group, spell, times = await play_beside_chromium(timed, options.visitors or 10, server, options)
    report(f"the neighbour's job, median of {len(times)}", median(times), "s")
    report_play(group, spell, options, targets=False)
    report("answers, the slowest", max(group.answers), "ms", most=BESIDE_A_JOB_MS)


CASES = {
    "xor": ("What a visitor costs on XOR", partial(cost, XOR, 1)),
    "circle": ("What a visitor costs on the circle", partial(cost, CIRCLE, 3.5)),
    "class": ("A class on different circle experiments, one of them in Chromium", classroom),
    "hall": ("A hall opens one XOR link with empty caches", hall),
    "overload": ("Too many on the circle: playback may slow, and nothing may fail", overload),
    "largest": (
        "Beside the largest network at speed=max",
        partial(beside, f"{LARGEST}&speed=max&play=1"),
    ),
    "sweep": ("Beside a sweep", partial(beside, f"compare{SWEPT}&compare={SWEEP.packed()}")),
    "wide": (
        "Beside a table of 1,000 × 1,000 being read and ranked",
        partial(beside_job, partial(neighbours.reading, 1000, 1000)),
    ),
    "long": (
        "Beside a table of 20,000 × 64 being read and ranked",
        partial(beside_job, partial(neighbours.reading, 20_000, 64)),
    ),
    "open": ("Beside the largest experiment being opened", partial(beside_job, neighbours.opening)),
    "save": ("Beside the largest experiment being saved", partial(beside_job, neighbours.saving)),
    "replay": ("Beside the largest replay being made", partial(beside_job, neighbours.replaying)),
}


def main() -> None:
    parser = parser_for(__doc__, CASES)
    parser.add_argument("--visitors", type=int, help="in place of each case's own number")
    parser.add_argument("--seconds", type=float, default=8, help="of a round: each changes η once")
    parser.add_argument("--rounds", type=int, default=3, help="for the class, and beside a job")
    parser.add_argument("--arrival", type=float, default=60, help="seconds for the hall to fill")
    options = parser.parse_args()
    for title, measure in map(CASES.__getitem__, options.cases):
        print(title, flush=True)
        with serving() as server:
            asyncio.run(warm_up(server))
            asyncio.run(measure(server, options))


if __name__ == "__main__":
    main()
