"""What a first visit costs, in the app and on the static site: `python -m bench.opening`.

Every visit has an empty cache. Times run from the start of navigation, and both hosts are on
loopback, so they leave out the time that a real network would take.
"""

import gzip
from argparse import Namespace
from functools import partial
from pathlib import PurePosixPath
from statistics import median
from urllib.parse import urlsplit
from urllib.request import urlopen

from playwright.sync_api import Browser

from bench.harness import (
    CIRCLE,
    MB,
    chromium,
    new_tab,
    parser_for,
    report,
    serving,
    serving_site,
)
from playground.lessons.lesson import course
from tests.browser.driver import SiteTab

LESSON = f"?lesson={next(iter(course()))}"
NO_PREVIEW = f"{CIRCLE}&play=1"  # the site has recorded nothing for it, so it waits for Python
# Conditions on the page. The epoch is written after the figures are drawn.
EPOCH = "document.querySelector('[data-testid=epoch]')?.textContent"
PLAYING = f"{EPOCH} > 0"
# GitHub Pages sends these with gzip. Anything else, such as a .zip, is counted at its full size.
COMPRESSED = {".html", ".css", ".js", ".json", ".svg", ".txt", ".wasm"}
GZIP_LEVEL = 5  # a server trades some size for speed


def seconds_until(condition: str, browser: Browser, url: str, link: str) -> float:
    with new_tab(browser, url) as tab:
        tab.page.goto(f"{url}/{link}", wait_until="commit")
        met = tab.page.wait_for_function(f"() => {condition} && performance.now()")
        return met.json_value() / 1000


def site_against_app(
    link: str,
    condition: str,
    most: float,
    browser: Browser,
    app: str,
    site: str,
    options: Namespace,
) -> None:
    visit = partial(seconds_until, condition, browser, link=link)
    # The first pair is dropped, since a server's first visitor waits longer.
    pairs = [(visit(site), visit(app)) for _ in range(1 + options.repeats)][1:]
    report("the site", median(on_site for on_site, _ in pairs), "s")
    report("the app", median(in_app for _, in_app in pairs), "s")
    ratio = median(on_site / in_app for on_site, in_app in pairs)
    report("the site against the app", ratio, "times", most=most)


def bytes_sent(url: str) -> int:
    """Return the size of a file as GitHub Pages would send it."""
    with urlopen(url) as response:
        body = response.read()
    suffix = PurePosixPath(urlsplit(url).path).suffix or ".html"
    return len(gzip.compress(body, GZIP_LEVEL) if suffix in COMPRESSED else body)


def download(browser: Browser, _app: str, site: str, _options: Namespace) -> None:
    """Count every request of the page and its worker, until Python has trained some epochs."""
    fetched: list[str] = []
    with new_tab(browser, site, SiteTab) as tab:
        tab.page.context.on("request", lambda request: fetched.append(request.url))
        tab.open().play_until(10)
    sizes = [(bytes_sent(url) / MB, url) for url in fetched if url.startswith(site)]
    for size, url in sorted(sizes, reverse=True)[:5]:
        report(url.rpartition("/")[2], size, "MB")
    report(f"all {len(sizes)} files", sum(size for size, _ in sizes), "MB", most=10)


CASES = {
    "download": ("A first visit to the site, compressed", download),
    "default": ("The default page's picture", partial(site_against_app, "", EPOCH, 1 / 3)),
    "lesson": (
        "The picture of a lesson's first step",
        partial(site_against_app, LESSON, EPOCH, 1 / 3),
    ),
    "playing": (
        "A link with no preview, until it plays",
        partial(site_against_app, NO_PREVIEW, PLAYING, 1),
    ),
}


def main() -> None:
    parser = parser_for(__doc__, CASES)
    parser.add_argument("--repeats", type=int, default=5, help="pairs of visits")
    options = parser.parse_args()
    with serving() as app, serving_site() as site, chromium() as browser:
        for title, measure in map(CASES.__getitem__, options.cases):
            print(title, flush=True)
            measure(browser, app.url, site.url, options)


if __name__ == "__main__":
    main()
