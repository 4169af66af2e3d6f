"""The status sentence's button, and the banner's long note."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect


def test_one_click_cures_a_run_that_a_link_shows_diverged_and_undo_takes_it_back(visit):
    tab = visit("?data=sine&changes=16:eta:3&epoch=16")
    expect(tab.part("status")).to_contain_text("Diverged at η = 3")
    cure = tab.button("Go back to epoch 16 and use η = 0.03")
    cure.click()
    tab.wait_for_link(changes=None, epoch=16)
    expect(cure).to_be_hidden()
    tab.button("Undo").click()
    cure.click()
    expect(cure).to_be_hidden()
    tab.play_to_end()
    expect(tab.part("status")).to_contain_text("Solved")


@pytest.mark.slow
def test_a_note_too_long_for_its_box_offers_to_show_the_rest(visit):
    tab = visit("?" + urlencode({"note": "\n".join(f"Line {n}" for n in range(9))}))
    words = tab.page.get_by_role("group", name="Title and note")
    is_clipped = "box => box.scrollHeight > box.clientHeight"
    assert words.evaluate(is_clipped)
    tab.button("Show all").click()
    expect(tab.button("Show less")).to_be_visible()
    assert not words.evaluate(is_clipped)
    tab.open("?note=Short")
    expect(tab.part("note")).to_have_text("Short")
    expect(tab.button("Show all")).to_be_hidden()
    tab.open("?title=Homework")
    expect(tab.part("title")).to_have_text("Homework")
    assert not words.evaluate(is_clipped)
