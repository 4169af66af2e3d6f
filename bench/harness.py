"""What the benchmarks share: their options, a server and a browser to watch, and the report."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser, sync_playwright

from playground.experiment.settings import MAX_EPOCHS, SIZES
from playground.hosts.site.build import build
from tests.browser.driver import FROM_CHECKOUT, SCREEN, Server, Site, Tab, launch_chromium

HERE = Path(__file__).parent
MB = 1e6

ENDLESS = f"epochs={MAX_EPOCHS}&tolerance=0&patience=0"  # the stop rules are off
XOR = f"?data=xor&{ENDLESS}"
CIRCLE = f"?data=circle&hidden=4,2&batch=10&{ENDLESS}"
SPIRALS = f"?data=spirals&activation=tanh&alpha=0&decay=none&batch=10&{ENDLESS}"
LARGEST = f"{SPIRALS}&hidden={','.join([str(SIZES.units)] * SIZES.layers)}"
ETA, ETAS = "Learning rate η", ("0.01", "0.03")  # the control that is changed, to each in turn


def parser_for(description: str | None, cases: Iterable[str]) -> ArgumentParser:
    parser, names = ArgumentParser(description=description), list(cases)
    parser.add_argument("--cases", nargs="+", choices=names, default=names, help="all by default")
    return parser


def report(
    label: str, value: float, unit: str = "", least: float | None = None, most: float | None = None
) -> None:
    """Print one measurement, beside its target if it has one."""
    target = ""
    if least is not None:
        target = f"at least {least:g}: {'met' if value >= least else 'MISSED'}"
    if most is not None:
        target = f"at most {most:.4g}: {'met' if value <= most else 'MISSED'}"
    number = f"{value:,.0f}" if isinstance(value, int) or value >= 100 else f"{value:.2f}"
    print(f"  {label:52}{number:>8} {unit:12}{target}".rstrip(), flush=True)


@contextmanager
def serving(*options: str, command: Sequence[str] = FROM_CHECKOUT) -> Iterator[Server]:
    """A new server on loopback. A traceback in its log spoils the measurement, and is raised."""
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "log"), *options, command=command) as server,
    ):
        yield server
        if "Traceback" in server.output:
            raise RuntimeError(f"The server failed:\n{server.output[-4000:]}")


@contextmanager
def serving_site() -> Iterator[Site]:
    """A new build of the static site, on a plain file server on loopback."""
    with TemporaryDirectory() as folder:
        build(Path(folder, "site"))
        with Site(Path(folder, "site")) as site:
            yield site


def cpu_seconds(server: Server) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return times.user + times.system


def megabytes(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / MB


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        yield browser


@contextmanager
def new_tab(browser: Browser, url: str, kind: type[Tab] = Tab) -> Iterator[Tab]:
    """A tab with an empty cache, and with probes.js in every page that it opens."""
    context = browser.new_context(viewport=SCREEN)
    context.add_init_script(path=HERE / "probes.js")
    tab = kind(context.new_page(), url)
    yield tab
    for fault in tab.close():
        print(f"  Fault in the browser: {fault}")


def drawing_rates(tab: Tab, seconds: float, readout: str = "[data-testid=epoch]") -> list[float]:
    """Distinct epochs drawn a second, and epochs gone through a second."""
    return tab.page.evaluate("given => probes.rates(...given)", [readout, seconds])


def change_eta(tab: Tab, turn: int) -> float:
    """Pick another η. Returns the milliseconds from the click to the new run's first frame."""
    tab.usual_values(ETA).click()
    tab.page.evaluate("probes.timeNext('pointerup')")
    tab.page.get_by_role("option", name=ETAS[turn % len(ETAS)], exact=True).click()
    return tab.page.evaluate("probes.answer")


def type_eta(tab: Tab, turn: int) -> float:
    """Type another η. Returns the milliseconds from Enter to the new run's first frame."""
    tab.field(ETA).fill(ETAS[turn % len(ETAS)])
    tab.page.evaluate("probes.timeNext('keydown')")
    tab.page.keyboard.press("Enter")
    return tab.page.evaluate("probes.answer")
