"""A seeded wander through every page. Nothing breaks, and the link always gives what is shown."""

import random

import pytest
from playwright.sync_api import expect

from playground.experiment.links import read_link
from tests.browser.readings import run_of, shown

ACTIONS = 200
PAGES = {
    "Playground": "",
    "Step by step": "step",
    "Compare": "compare",
    "Lessons": "lessons",
    "Sequences": "sequences",
}
DATASETS = ("AND", "XOR", "Circle", "Blobs", "3 spirals", "Line", "Step", "Plane")
MENUS = {"Learning rate η": (0.01, 0.3, 10), "Momentum α": (0, 0.9), "Batch size": (20, "full")}


def play_with_the_player(tab, dice):
    match dice.choice(("key", "key", "key", "button", "switch", "timeline", "menu", "data")):
        case "key":
            tab.part("status").click()
            tab.page.keyboard.press(dice.choice(("Space", "ArrowRight", "ArrowLeft", "r")))
        case "button":
            tab.button(dice.choice(("New weights", "Undo", "Step"))).click(force=True)
        case "switch":
            tab.page.get_by_label("Log scale").click()
        case "timeline":
            timeline = tab.page.get_by_role("slider", name="Timeline")
            timeline.click(position={"x": dice.randint(10, 900), "y": 8})
        case "menu":
            label = dice.choice(list(MENUS))
            tab.choose(label, dice.choice(MENUS[label]))
        case "data" if "sequences" not in tab.page.url.partition("?")[0]:
            tab.pick_dataset(dice.choice(DATASETS))


def assert_the_link_gives_the_screen(tab):
    tab.page.get_by_role("slider", name="Timeline").dispatch_event("input")  # which also pauses
    expect(tab.button("Play")).to_be_visible()
    tab.page.wait_for_function(
        """() => (new URLSearchParams(location.search).get("epoch") ?? "0") ===
            document.querySelector("[data-testid=epoch]").textContent"""
    )
    wanted = run_of(tab.link).metrics(read_link(tab.link).view.epoch).loss
    for _ in range(300):  # the last edit's first frame may still be on its way
        if tab.loss == shown(wanted):
            return
        tab.let_frames_pass(2)
        wanted = run_of(tab.link).metrics(read_link(tab.link).view.epoch).loss
    raise AssertionError(f"{tab.link} gives {wanted}, and the screen shows {tab.loss}")


@pytest.mark.long
def test_a_random_wander_finds_no_fault(visit):
    tab, dice, turns = visit(), random.Random(5), 0
    for number in range(ACTIONS):
        page = tab.page.evaluate("location.pathname.slice(1)")
        has_player, roll = page in ("", "sequences"), dice.random()
        if roll < 0.015:
            tab.page.reload()
            expect(tab.page.get_by_role("link", name="Compare")).to_be_visible()
        elif roll < 0.04 and turns:
            tab.page.go_back()
            turns -= 1
            title = next(
                t
                for t, path in PAGES.items()
                if path == tab.page.evaluate("location.pathname.slice(1)")
            )
            expect(
                tab.page.get_by_role("banner").get_by_role("link", name=title)
            ).to_have_attribute("aria-current", "page")
        elif roll < (0.1 if has_player else 0.45) or page == "lessons":
            tab.go_to(dice.choice([title for title, path in PAGES.items() if path != page]))
            turns += 1
        elif has_player:
            tab.wait_for_frame()
            play_with_the_player(tab, dice)
            if number % 5 == 0:
                assert_the_link_gives_the_screen(tab)
        else:
            names = ("Next", "One update", "Finish epoch") if page == "step" else ("Pin this run",)
            tab.page.get_by_role("button", name=dice.choice(names)).first.click()
        tab.look_away()
        tab.settle()
        assert not tab.faults + tab.part("stException").all_text_contents(), f"action {number}"
    assert "v=1" in tab.link
