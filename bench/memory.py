"""Does memory stay flat along a run, and return when visitors go? `python -m bench.memory`

The server's is its resident memory. The browser's is the page's heap after a collection, its DOM
nodes, and the resident memory of the process that renders it.
"""

import asyncio
from argparse import Namespace

import psutil
from playwright.sync_api import CDPSession

from bench.group import different, gathering, warm_up
from bench.harness import CIRCLE, MB, chromium, megabytes, new_tab, parser_for, report, serving
from playground.experiment.settings import MAX_EPOCHS
from playground.hosts.server.lifespan import SWEEP_SECONDS
from tests.browser.driver import Server

COLUMNS = ("server MB", "heap MB", "DOM nodes", "renderer MB")
SAMPLES = 10
FLAT = 1.1  # times the first sample, which is taken once the run is under way
LEFT_OVER = 0.25  # of what the visitors took


def browser_memory(page: CDPSession, browser: CDPSession) -> tuple[float, int, float]:
    page.send("HeapProfiler.collectGarbage")
    heap, nodes = page.send("Runtime.getHeapUsage"), page.send("Memory.getDOMCounters")["nodes"]
    processes = browser.send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [psutil.Process(each["id"]) for each in processes if each["type"] == "renderer"]
    resident = max(renderer.memory_info().rss for renderer in renderers)  # the others are spares
    return (heap["usedSize"] + heap["backingStorageSize"]) / MB, nodes, resident / MB


def long_run(options: Namespace) -> None:
    print(f"Along {options.epochs:,} epochs of the circle at speed={options.speed}")
    print("".join(f"{name:>13}" for name in ("epoch", *COLUMNS)))
    rows = []
    with serving() as server, chromium() as browser, new_tab(browser, server.url) as tab:
        tab.open(f"{CIRCLE}&speed={options.speed}").button("Play").click()
        sessions = tab.page.context.new_cdp_session(tab.page), browser.new_browser_cdp_session()
        for sample in range(1, SAMPLES + 1):
            tab.wait_for_epoch(options.epochs * sample // SAMPLES)
            rows.append((megabytes(server), *browser_memory(*sessions)))
            print(f"{tab.epoch:13,}" + "".join(f"{n:13,.1f}" for n in rows[-1]), flush=True)
    for name, first, last in zip(COLUMNS, rows[0], rows[-1], strict=True):
        report(f"{name}, last against first", last / first, "times", most=FLAT)


async def wave(server: Server, options: Namespace) -> tuple[float, float]:
    """The server's memory with visitors, and after they have expired."""
    links = different(f"{CIRCLE}&play=1", options.visitors)
    async with gathering(server, links, options.seconds) as group:
        await group.change_eta(options.seconds)
        full = megabytes(server)
    group.report_faults()
    await asyncio.sleep(options.expiry + 1)
    for _ in range(2):  # Streamlit drops expired visitors only when another comes or goes
        await warm_up(server)
    await asyncio.sleep(SWEEP_SECONDS + 1)
    expired = megabytes(server)
    report("memory with the visitors", full, "MB")
    report("memory once they have expired", expired, "MB")
    held = [await visitor.is_remembered() for visitor in group.visitors]
    report("expired visits that the server still holds", sum(held), most=0)
    return full, expired


def departures(options: Namespace) -> None:
    """An allocator may keep freed memory, so the surer sign is that later waves add none."""
    print(f"Waves of {options.visitors} visitors, who expire {options.expiry} s after they leave")
    with serving(f"--server.disconnectedSessionTTL={options.expiry}") as server:
        asyncio.run(warm_up(server))
        report("before any", empty := megabytes(server), "MB")
        waves = []
        for number in range(1, options.waves + 1):
            print(f"Wave {number}")
            waves.append(asyncio.run(wave(server, options)))
    (full, after_first), (_, after_last) = waves[0], waves[-1]
    print("In all")
    taken = full - empty
    report("kept, of what the first wave took", (after_first - empty) / taken, most=LEFT_OVER)
    if later := len(waves) - 1:
        added = (after_last - after_first) / later
        report("added by each later wave, against the same", added / taken, most=LEFT_OVER)


CASES = {"run": long_run, "departures": departures}


def main() -> None:
    parser = parser_for(__doc__, CASES)
    parser.add_argument("--epochs", type=int, default=MAX_EPOCHS, help="of the long run")
    parser.add_argument("--speed", default="max", help="60 draws every epoch, in about six minutes")
    parser.add_argument("--visitors", type=int, default=30, help="in a wave")
    parser.add_argument("--waves", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=3, help="to arrive, and again to change η")
    parser.add_argument("--expiry", type=int, default=2, help="seconds that a visitor is kept")
    options = parser.parse_args()
    for name in options.cases:
        CASES[name](options)


if __name__ == "__main__":
    main()
