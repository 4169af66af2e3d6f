"""The embed snippet's page at a course page's widths, and a run as a GIF."""

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.browser.readings import boxes


@pytest.mark.slow
@pytest.mark.both_hosts
def test_figures_only_has_a_large_surface_and_its_controls_in_view_at_every_width(visit):
    tab = visit("?data=circle&figures_only=1&embed=true")
    for width in (360, 600, 800, 1200):
        tab.page.set_viewport_size({"width": width, "height": 720})
        tab.page.wait_for_function(
            "() => [...document.querySelectorAll('.result .main-svg')].every("
            "svg => Math.abs(svg.clientWidth - svg.closest('.canvas').clientWidth) < 2)"
        )
        assert boxes(tab.plot("surface").locator("image"))[0, 2] >= 260
        for part in (tab.button("Play"), tab.plot("surface"), tab.menu("Dataset")):
            expect(part).to_be_in_viewport(ratio=0.99)
        expect(tab.page.get_by_role("link", name="Lessons")).to_have_count(0)
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= width
    tab.enter("Learning rate η", 0.1)
    tab.wait_for_link(eta=0.1, figures_only=1)


@pytest.mark.slow
def test_a_gif_loops_through_the_run_and_leaves_the_epoch_as_it_was(visit):
    tab = visit("?data=circle&epoch=5")
    tab.button("Save").click()
    with tab.page.expect_download() as download:
        tab.button("Animation, for slides (.gif)").click()
    gif = Image.open(download.value.path())
    assert (gif.format, gif.n_frames, gif.info["loop"]) == ("GIF", 6, 0)
    right_half = (gif.width // 2, gif.height // 4, gif.width, gif.height)
    first = gif.convert("RGB").crop(right_half)
    gif.seek(5)
    assert ImageChops.difference(first, gif.convert("RGB").crop(right_half)).getbbox()
    expect(tab.part("epoch")).to_have_text("5")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
