"""A seeded wander through every page. Nothing breaks, and the link always gives what is shown."""

import random
import re
import time
from collections import Counter

import pytest
from playwright.sync_api import expect

from playground.analysis.compare.comparison import Comparison
from playground.experiment.links import comparison_in, read_link
from tests.browser.driver import WAIT_MS
from tests.browser.readings import run_of, shown

pytestmark = pytest.mark.slow

ACTIONS = 300
PAGES = {
    "Playground": "",
    "Step by step": "step",
    "Compare": "compare",
    "Lessons": "lessons",
    "Sequences": "sequences",
}
DATASETS = ("AND", "XOR", "Circle", "Blobs", "3 spirals", "Line", "Step", "Plane")
MENUS = {"Learning rate η": (0.01, 0.3, 10), "Momentum α": (0, 0.9), "Batch size": (20, "full")}


def path_of(tab):
    return tab.page.evaluate("location.pathname.slice(1)")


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
        case "data" if path_of(tab) != "sequences":
            tab.pick_dataset(dice.choice(DATASETS))


def assert_the_link_gives_the_screen(tab):
    tab.page.get_by_role("slider", name="Timeline").dispatch_event("input")  # which also pauses
    expect(tab.button("Play")).to_be_visible()
    tab.page.wait_for_function(
        """() => (new URLSearchParams(location.search).get("epoch") ?? "0") ===
            document.querySelector("[data-testid=epoch]").textContent"""
    )
    assert_agreement(tab, loss_follows)


def assert_agreement(tab, follows):
    """The address and the screen change one after the other, so read both until they agree."""
    deadline = time.monotonic() + WAIT_MS / 1000
    while not ((link := tab.link).startswith("?v=1") and follows(tab, link)):
        assert time.monotonic() < deadline, f"{follows.__name__} is false for {link}"
        tab.let_frames_pass(2)


def loss_follows(tab, link):
    return tab.loss == shown(run_of(link).metrics(read_link(link).view.epoch).loss)


def step_follows(tab, link):
    experiment, view = read_link(link)
    eta = experiment.settings_at(view.epoch).spelled()["eta"]
    place = tab.page.get_by_text(f"From epoch {view.epoch:,} · update")
    return place.is_visible() and tab.menu("Learning rate η").input_value() == eta


def pins_follow(tab, link):
    pins = Comparison.unpacked(comparison_in(link)).pins
    return tab.page.get_by_role("button", name=re.compile("^Remove")).count() == len(pins)


@pytest.mark.long
def test_a_random_wander_finds_no_fault(visit):
    tab, dice, turns = visit(), random.Random(5), 0
    visited, done = set(), Counter()
    for number in range(ACTIONS):
        page = path_of(tab)
        has_player, roll = page in ("", "sequences"), dice.random()
        visited.add(page)
        if roll < 0.015:
            done["reload"] += 1
            tab.page.reload()
            expect(tab.page.get_by_role("link", name="Compare")).to_be_visible()
        elif roll < 0.04 and turns:
            done["Back"] += 1
            tab.page.go_back()
            turns -= 1
            (title,) = [title for title, path in PAGES.items() if path == path_of(tab)]
            link = tab.page.get_by_role("banner").get_by_role("link", name=title)
            expect(link).to_have_attribute("aria-current", "page")
        elif roll < (0.07 if has_player else 0.45) or page == "lessons":
            tab.go_to(dice.choice([title for title, path in PAGES.items() if path != page]))
            turns += 1
        elif has_player:
            tab.wait_for_frame()
            play_with_the_player(tab, dice)
            if number % 5 == 0 or tab.button("Play").is_visible():  # some act on a moving run
                assert_the_link_gives_the_screen(tab)
        else:
            names = ("Next", "One update", "Finish epoch") if page == "step" else ("Pin this run",)
            tab.page.get_by_role("button", name=dice.choice(names)).first.click()
        tab.look_away()
        tab.settle()
        if follows := {"step": step_follows, "compare": pins_follow}.get(path_of(tab)):
            assert_agreement(tab, follows)
        assert not tab.faults + tab.part("stException").all_text_contents(), f"action {number}"
    tab.wait_for_link(v=1)
    assert visited == set(PAGES.values())
    assert min(done["reload"], done["Back"]) >= 2
