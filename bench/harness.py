"""What the benchmarks share: their options, a server and a browser to watch, and the report."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from playground.experiment.settings import MAX_EPOCHS
from playground.hosts.site.build import build
from tests.browser.driver import SCREEN, Server, Site, Tab, launch_chromium

HERE = Path(__file__).parent
MB = 1e6

ENDLESS = f"epochs={MAX_EPOCHS}&tolerance=0&patience=0"  # the stop rules are off
CIRCLE = f"?data=circle&hidden=4,2&batch=10&{ENDLESS}"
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
def serving() -> Iterator[Server]:
    """A new server on loopback. A traceback in its log spoils the measurement, and is raised."""
    with TemporaryDirectory() as folder, Server(Path(folder, "log")) as server:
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
