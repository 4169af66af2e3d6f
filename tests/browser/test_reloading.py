"""What the player keeps across a reload."""

import pytest
from playwright.sync_api import expect

from tests.browser.readings import assert_loss_is_that_of


@pytest.mark.both_hosts
def test_after_a_rewind_the_timeline_still_reaches_the_furthest_epoch_played(visit):
    link = "?data=xor&epochs=30&tolerance=0"
    tab = visit(link)
    assert tab.play_to_end() == 30
    tab.seek(5)
    tab.page.reload()
    expect(tab.part("epoch")).to_have_text("5")
    expect(tab.page.get_by_role("slider", name="Timeline")).to_have_attribute("max", "30")
    tab.seek(30)
    assert_loss_is_that_of(tab, link)
