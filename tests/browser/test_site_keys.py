"""Which keys the site's own controls keep."""

import pytest


@pytest.mark.slow
def test_after_a_click_on_a_slider_the_arrows_move_it_and_not_the_run(visit, site):
    tab = visit("?data=xor&alpha=0.5", on=site)
    tab.page.get_by_role("slider", name="Momentum α: slider").click(position={"x": 1, "y": 8})
    tab.wait_for_link(alpha=0)
    tab.page.keyboard.press("ArrowRight")
    tab.wait_for_link(alpha=0.01, epoch=None)
