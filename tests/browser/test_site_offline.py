"""The static site with no network, and when it is published again."""

import shutil
import zlib
from collections import Counter
from pathlib import PurePosixPath

import pytest
from playwright.sync_api import expect

from playground.hosts.site import build
from tests.browser.driver import SCREEN, Site, SiteTab
from tests.browser.readings import ENDLESS, assert_loss_is_that_of

pytestmark = pytest.mark.slow

ETA = "Learning rate η"
PYTHON = ("pyodide.asm.wasm", "pyodide.asm.js", "stdlib.pack", "numpy.pack")
STORED_FOLDERS = """async root => {
    const requests = await (await caches.open(`backprop-playground ${root}`)).keys();
    return [...new Set(requests.map(({ url }) => url.slice(root.length).split("/")[0]))];
}"""

STORE_AGAIN = """async ([root, url]) => {
    const cache = await caches.open(`backprop-playground ${root}`);
    await cache.delete(url);
    await cache.add(url);
}"""


class CountingSite(Site):
    """Counts the downloads of each file, and lets the browser's own cache keep none of them."""

    def __init__(self, folder):
        downloads = self.downloads = Counter()

        class Files(Site.Files):
            def end_headers(self):
                downloads[PurePosixPath(self.path).name] += 1
                self.send_header("Cache-Control", "no-store")
                super().end_headers()

        self.Files = Files
        super().__init__(folder)


@pytest.fixture
def published(site, tmp_path):
    return CountingSite(shutil.copytree(site.folder, tmp_path / "our-class"))


@pytest.fixture
def new_tab(browser, published):
    """Open a link in another tab of one visitor, whose browser allows service workers."""
    tabs = []
    with browser.new_context(viewport=SCREEN) as context:

        def open_tab(link, *, wait=True):
            tabs.append(SiteTab(context.new_page(), published.url))
            return tabs[-1].open(link, wait=wait)

        yield open_tab
    # Recordings are not stored: without one, the page waits for Python.
    assert [fault for tab in tabs for fault in tab.faults if "/recordings/" not in fault] == []


def wait_until_stored(tab):
    tab.page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")


def assert_lessons_have_pictures(tab):
    picture = tab.page.locator("[data-lesson=momentum] img")
    picture.scroll_into_view_if_needed()
    expect(picture).not_to_have_js_property("naturalWidth", 0)


def test_after_one_visit_a_lesson_and_a_changed_run_play_with_the_server_stopped(
    published, new_tab
):
    with published:
        first = new_tab("?data=xor")
        wait_until_stored(first)
        devtools = first.page.context.new_cdp_session(first.page)
        manifest = devtools.send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert manifest["manifest"]["startUrl"] == f"{published.url}/"
        first.page.close()
    assert [published.downloads[name] for name in PYTHON] == [1, 1, 1, 1]

    tab = new_tab("?lesson=learning-rate")
    tab.button("Play").click()
    tab.wait_for_epoch(2)
    tab.page.close()

    link = f"v=1&data=circle&eta=0.03&speed=10&{ENDLESS}"
    tab = new_tab(f"index.html?utm_source=mail#{link}")
    tab.enter(ETA, 0.01)
    tab.wait_for_link(eta=0.01)
    tab.play_until(5)
    assert_loss_is_that_of(tab, "?" + link.replace("eta=0.03", "eta=0.01"))

    tab.open("lessons?utm_source=mail", wait=False)  # the app's address for it, with no slash
    assert tab.page.url.startswith(f"{published.url}/lessons/")
    assert_lessons_have_pictures(tab)
    tab.settle()
    tab.page.get_by_role("link", name="Licences").click()
    expect(tab.page.get_by_text("workbox.txt")).to_be_visible()


def test_a_pack_that_was_stored_as_it_came_plays_and_is_then_stored_inflated(published, new_tab):
    """The service worker stores a new build's pack like that."""
    [pack] = published.folder.glob("playground-*/playground.pack")
    url = f"{published.url}/{pack.parent.name}/{pack.name}"
    stored_size = "async url => (await (await caches.match(url)).blob()).size"
    with published:
        tab = new_tab(f"?data=circle&{ENDLESS}")
        wait_until_stored(tab)
        tab.page.evaluate(STORE_AGAIN, [f"{published.url}/", url])
    assert tab.page.evaluate(stored_size, url) == pack.stat().st_size

    inflated = len(zlib.decompress(pack.read_bytes()))
    for _visit in ("inflates it", "finds it inflated"):
        tab = new_tab(f"?data=moons&{ENDLESS}")
        tab.play_until(2)
        assert any(tab.page.evaluate(stored_size, url) == inflated for _ in range(3000))


def test_a_tab_survives_a_republish_and_a_reload_brings_the_new_build_without_its_libraries(
    published, new_tab, monkeypatch
):
    link = f"?data=circle&speed=10&{ENDLESS}"
    with published:
        old = new_tab(link)
        wait_until_stored(old)
        old.page.evaluate("async () => void await caches.open('another site')")
        [old_assets] = published.folder.glob("assets-*")

        styles = build.styles()
        monkeypatch.setattr(build, "styles", lambda: styles + "body { --build: second }")
        monkeypatch.setattr(build, "recordings", dict)  # none, to build sooner
        build.build(published.folder)
        assert not old_assets.exists()
        published.downloads.clear()
        old.page.evaluate("void (navigator.serviceWorker.oncontrollerchange = () => (isOld = 1))")
        visit = new_tab("?data=xor")  # the browser looks for a new build at each visit
        old.page.wait_for_function("() => window.isOld")
        wait_until_stored(old)

        visit.page.reload()
        expect(visit.page.locator("body")).to_have_css("--build", "second")
        visit.settle()
        visit.page.close()
        old.go_to("Lessons")
        assert_lessons_have_pictures(old)
        old.go_to("Playground")
        old.enter(ETA, 0.01)
        old.wait_for_link(eta=0.01)
        epoch = old.play_until(5)
        old.wait_for_link(epoch=epoch)

        old.page.reload()
        expect(old.page.locator("body")).to_have_css("--build", "second")
        expect(old.part("epoch")).to_have_text(str(epoch))
        assert_loss_is_that_of(old, f"{link}&eta=0.01")
        assert [name for name in (*PYTHON, "plotly.js") if published.downloads[name]] == []

        # With no tab of the first build left, its files are deleted.
        for _ in range(3000):
            if old_assets.name not in old.page.evaluate(STORED_FOLDERS, f"{published.url}/"):
                break
        else:
            pytest.fail("The first build is still stored.")
        assert old.page.evaluate("caches.has('another site')")
