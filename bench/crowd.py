"""One server process under many visitors: `python -m bench.crowd`.

The visitors are simulated (bench/visitor.py), on this machine, and each case has a new server.
A control's answer is the time from a change of η to the first frame of the changed run.
"""

import asyncio
from functools import partial
from statistics import mean

import numpy as np
import psutil

from bench.group import gathering, warm_up
from bench.harness import CIRCLE, ENDLESS, MB, parser_for, report, serving
from tests.browser.driver import Server

XOR = f"?data=xor&{ENDLESS}"
FULL_RATE = 29  # epochs a second: 30, less an allowance for the simulation's coarse clock
SETTLE_SECONDS = 1
SECONDS = 8  # for which each case is measured
SAMPLE = 10  # visitors whose cost is averaged, since one alone is lost in the rounding of CPU time


async def cost(link: str, most_cpu: float, server: Server) -> None:
    """Report what one playing visitor costs the server."""
    process = psutil.Process(server.process.pid)
    before = process.memory_info().rss
    async with gathering(server, link, SAMPLE) as group:
        group.set(play=True)
        await asyncio.sleep(SETTLE_SECONDS)
        playing = await group.watch(asyncio.sleep(SECONDS))
        grown = (process.memory_info().rss - before) / MB
    report("playback", mean(playing.rates), "epochs/s", least=FULL_RATE)
    report("CPU, each", playing.server / SAMPLE, "% of a core", most=most_cpu)
    report("sent to each, as compressed on the wire", playing.kilobytes / SAMPLE, "kB/s", most=20)
    report("memory, each", grown / SAMPLE, "MB", most=15)
    group.report_faults()


async def classroom(count: int, server: Server) -> None:
    """Have everyone play the circle at 30 epochs a second, and change η once."""
    async with gathering(server, CIRCLE, count) as group:
        group.set(play=True)
        await asyncio.sleep(SETTLE_SECONDS)
        spell = await group.watch(group.change_eta(SECONDS))
    report("playback, mean", mean(spell.rates), "epochs/s")
    report("playback, the slowest visitor", min(spell.rates), "epochs/s")
    if group.answers:
        report("answers, 95th percentile", np.percentile(group.answers, 95), "ms")
    report("the server's CPU", spell.server, "% of a core")
    report("the simulation's own CPU", spell.simulation, "% of a core")
    group.report_faults()


CASES = {
    "xor": ("What a visitor costs on XOR", partial(cost, XOR, 1)),
    "circle": ("What a visitor costs on the circle", partial(cost, CIRCLE, 3.5)),
    "10": ("10 visitors on the circle", partial(classroom, 10)),
    "100": ("100 visitors on the circle", partial(classroom, 100)),
}


def main() -> None:
    options = parser_for(__doc__, CASES).parse_args()
    for title, measure in map(CASES.__getitem__, options.cases):
        print(title, flush=True)
        with serving() as server:
            asyncio.run(warm_up(server))
            asyncio.run(measure(server))


if __name__ == "__main__":
    main()
