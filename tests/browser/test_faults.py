"""A cut connection, a restarted server and a reload all come back to the same run and epoch."""

import re
import socket
from contextlib import contextmanager, suppress
from threading import Thread

import pytest
from playwright.sync_api import expect

from playground import Experiment, Run
from playground.experiment.changes import Weights
from playground.experiment.formats.saved import Saved
from playground.experiment.view import View
from tests.browser.readings import ENDLESS, assert_loss_is_that_of

RETRYING = re.compile("net::ERR_|WebSocket connection|Client Error|when disconnected from server")
SLOWLY = f"?{ENDLESS}&speed=10"
LOST = "The connection is lost"


class Wire:
    """Stands between a tab and the server, and can be cut, or go silent, and be mended."""

    def __init__(self, server):
        self.server, self.is_cut, self.ends = server, False, []
        self.players = []  # the ends of the player's sockets
        self.silent = set()  # the ends whose bytes are dropped
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        Thread(target=self._accept, daemon=True).start()

    @property
    def output(self):
        return self.server.output

    def cut(self):
        self.is_cut = True
        for end in self.ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def go_silent(self):
        """The player's connections stay open, but carry nothing more. New ones work."""
        self.silent.update(self.players)

    def _accept(self):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                if self.is_cut:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self.server.port))
                self.ends += [near, far]
                for ends in ((near, far), (far, near)):
                    Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if data.startswith(b"GET /player/socket"):
                    self.players += [source, sink]
                if source not in self.silent:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


@pytest.fixture
def wire(server):
    made = Wire(server)
    with made.listener:
        yield made
    made.cut()


@contextmanager
def stopped(server):
    server.stop()
    try:
        yield
    finally:
        server.start()


def playing_after_a_change(tab):
    tab.play_until(5)
    tab.choose("Learning rate η", 0.1)
    tab.wait_for_link(changes=f"{tab.epoch}:eta:0.1")
    tab.button("Play").click()
    tab.wait_for_epoch(tab.epoch + 5)
    return tab.keys["changes"]


def assert_plays_on(tab, changes):
    expect(tab.part("status")).not_to_contain_text(LOST)
    speed = int(tab.menu("Speed").input_value())
    tab.wait_for_epoch(tab.epoch + 4 * speed)  # further than its buffer could have reached
    tab.wait_for_link(epoch=tab.pause(), changes=changes)
    assert_loss_is_that_of(tab, tab.link)
    expect(tab.menu("Learning rate η")).to_have_value("0.1")
    tab.choose("Momentum α", 0.5)
    tab.wait_for_link(changes=f"{changes},{tab.epoch}:alpha:0.5")
    # The browser reports each attempt to reconnect. Nothing else may have gone wrong.
    tab.faults = [fault for fault in tab.faults if not RETRYING.search(fault)]


@pytest.mark.slow
def test_after_a_cut_the_page_says_so_and_plays_on(visit, wire):
    tab = visit(f"?{ENDLESS}", on=wire)
    changes = playing_after_a_change(tab)
    wire.cut()
    expect(tab.part("status")).to_contain_text(LOST)
    wire.is_cut = False
    assert_plays_on(tab, changes)


@pytest.mark.slow
def test_after_the_line_goes_silent_the_page_says_so_and_plays_on(visit, wire):
    tab = visit(f"?{ENDLESS}", on=wire)
    changes = playing_after_a_change(tab)
    wire.go_silent()
    wire.is_cut = True
    expect(tab.part("status")).to_contain_text(LOST)
    wire.is_cut = False
    assert_plays_on(tab, changes)


@pytest.mark.slow
def test_after_a_restart_of_the_server_it_plays_on(visit, server):
    tab = visit(SLOWLY)
    changes = playing_after_a_change(tab)
    with stopped(server):
        expect(tab.part("status")).to_contain_text(LOST)
    assert_plays_on(tab, changes)


@pytest.mark.slow
def test_a_restart_while_paused_just_after_a_change_keeps_the_change(visit, server):
    tab = visit(f"{SLOWLY}&epoch=40")
    tab.choose("Learning rate η", 0.1)
    tab.wait_for_link(changes="40:eta:0.1")
    with stopped(server):
        expect(tab.part("status")).to_contain_text(LOST)
    expect(tab.part("status")).not_to_contain_text(LOST)
    assert tab.epoch == 40
    tab.button("Play").click()
    assert_plays_on(tab, "40:eta:0.1")
    for changes in ("40:eta:0.1", None):
        tab.button("Undo").click()
        tab.wait_for_link(changes=changes)


@pytest.mark.slow
def test_saved_weights_too_large_for_the_address_outlast_a_restart_and_a_reload(visit, server):
    experiment = Experiment.from_link("?data=circle&hidden=32,32")
    zeros = Weights(3, (0.0,) * len(Run(experiment).architecture.parameters))
    file = Saved(experiment, View(), zeros).to_bytes()
    tab = visit()
    tab.button("Save").click()
    tab.upload({"name": "experiment.json", "mimeType": "application/json", "buffer": file})
    expect(tab.part("loss")).to_have_text("0.6931")  # ln 2: every answer is ½
    with stopped(server):
        expect(tab.part("status")).to_contain_text(LOST)
    expect(tab.part("status")).to_contain_text("These are the saved weights")
    assert (tab.epoch, tab.loss) == (3, 0.6931)
    tab.page.reload()
    tab.wait_for_frame()
    assert (tab.epoch, tab.loss) == (3, 0.6931)
    tab.faults = [fault for fault in tab.faults if not RETRYING.search(fault)]


@pytest.mark.both_hosts
def test_a_reload_in_mid_run_comes_back_to_the_epoch_that_was_on_screen(visit):
    tab = visit(f"?{ENDLESS}")
    changes = playing_after_a_change(tab)
    tab.wait_for_epoch(60)
    tab.page.evaluate(
        """addEventListener("pagehide", () =>
            sessionStorage.lastSeen = document.querySelector("[data-testid=epoch]").textContent)"""
    )
    tab.page.reload()
    tab.wait_for_frame()
    assert tab.epoch == int(tab.page.evaluate("sessionStorage.lastSeen"))
    tab.wait_for_link(epoch=tab.epoch, changes=changes)
    assert_loss_is_that_of(tab, tab.link)
    tab.button("Undo").click()
    tab.wait_for_link(epoch=changes.partition(":")[0], changes=None)


@pytest.mark.slow
def test_after_an_upgrade_a_change_of_page_reloads_with_an_empty_address_and_loses_nothing(visit):
    tab = visit("?data=circle&changes=5:eta:0.1&epoch=12")
    tab.page.evaluate("document.body.dataset.edition = 'older'")
    with tab.page.expect_event("load"):
        tab.page.get_by_role("link", name="Compare").click()
    tab.wait_for_link(data="circle", changes="5:eta:0.1", epoch=12)
    expect(tab.menu("Learning rate η")).to_have_value("0.1")


@pytest.mark.slow
def test_the_teachers_form_outlasts_a_restart_of_the_server_and_a_reload(visit, server):
    def open_form():
        tab.page.locator(".st-key-share button:visible").click()
        tab.page.get_by_role("tab", name="For students").click()

    tab = visit("?data=moons")
    note = tab.page.get_by_role("textbox", name="Note")
    only = tab.page.get_by_role("radio", name="Only these controls")
    open_form()
    note.fill("Try a wider layer")
    tab.page.get_by_text("Only these controls").click()
    expect(tab.page.get_by_role("combobox", name="Shown controls")).to_be_visible()
    tab.settle()
    with stopped(server):
        expect(tab.part("status")).to_contain_text(LOST)
    expect(tab.part("status")).not_to_contain_text(LOST)
    for _ in ("restart", "reload"):
        expect(note).to_be_hidden()
        tab.wait_for_frame()
        tab.settle()
        open_form()
        expect(note).to_have_value("Try a wider layer")
        expect(only).to_be_checked()
        tab.page.reload()
    tab.wait_for_frame()
    tab.faults[:] = [fault for fault in tab.faults if not RETRYING.search(fault)]
