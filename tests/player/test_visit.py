import gc
import json

import pytest

from playground import Experiment, Settings
from playground.errors import BadInputError
from playground.experiment.changes import Change
from playground.experiment.own_data import on_table, open_table
from playground.experiment.view import View
from playground.player import visit as visit_module
from playground.player.visit import VISITS, Visit
from tests.awkward import awkward_table


class Player:
    """The browser's side of the conversation."""

    def __init__(self, link="", *, resume=None, **kept):
        self.visit = Visit(link)
        self.heard, self.scene, self.view = [], {"revision": None}, {}
        self.answers_holds, self.known = True, 0
        self.visit.send = self.hear
        self.say("hello", resume=resume, kept=kept)

    def hear(self, message):
        self.heard.append(json.loads(json.dumps(message, allow_nan=False)))
        if message["type"] == "scene":
            self.scene, self.view = self.heard[-1], dict(message["view"])
        elif message["type"] == "hold" and self.answers_holds:
            self.say("at", hold=message["number"])

    def say(self, kind, **content):
        state = {"revision": self.scene["revision"], "view": self.view, "known": self.known}
        self.visit.receive({"type": kind, **state, **content})

    def move_to(self, epoch):
        """Returns the kinds of message that come back."""
        self.heard.clear()
        self.view["epoch"] = epoch
        self.say("at")
        return [message["type"] for message in self.heard]

    def ask(self, revision):
        request = {"revision": revision, "ticket": 7, "first": 0, "count": 3, "known": 0}
        return self.visit.frames(request)

    def edit(self, **values):
        with self.visit.editing() as desk:
            desk.edit(**values)


def test_the_first_scene_is_the_links_experiment_and_view():
    scene = Player("?data=sine&changes=5:eta:0.01&epoch=9&speed=3").scene
    assert Experiment.from_link(scene["link"]) == Experiment.from_link(
        "?data=sine&changes=5:eta:0.01"
    )
    assert (scene["view"]["epoch"], scene["view"]["speed"]) == (9, 3)
    assert scene["marks"] == [{"epoch": 5, "labels": ["η = 0.01"]}]
    assert scene["look"]["sizes"] == [1, 16, 16, 1]


def test_an_edit_is_recorded_at_the_epoch_that_the_player_answers_with():
    player = Player()
    player.view |= {"epoch": 42, "play": True}  # played this far, and has not said so
    player.edit(eta=0.1)
    assert player.visit.desk.experiment.changes == (Change(42, "eta", 0.1),)
    assert (player.scene["fork"], player.view["epoch"], player.view["play"]) == (42, 42, True)
    assert player.scene["look"] is None


def test_with_no_answer_an_edit_is_recorded_at_the_last_epoch_reported(monkeypatch):
    monkeypatch.setattr(visit_module, "ANSWER_SECONDS", 0.01)
    player = Player()
    player.move_to(10)
    player.view["epoch"], player.answers_holds = 42, False
    player.edit(eta=0.1)
    assert player.visit.desk.experiment.changes == (Change(10, "eta", 0.1),)
    assert player.view["epoch"] == 10


def test_another_network_starts_again_with_a_new_look():
    player = Player("?epoch=20")
    player.edit(hidden=(3, 2))
    assert (player.scene["fork"], player.view["epoch"]) == (0, 0)
    assert player.scene["look"]["sizes"] == [2, 3, 2, 1]


def test_a_refused_edit_releases_the_player_and_keeps_the_run():
    player = Player("?epoch=20")
    with pytest.raises(BadInputError, match="eta"):
        player.edit(eta=99)
    assert [message["type"] for message in player.heard[-2:]] == ["hold", "scene"]
    assert (player.scene["fork"], player.view["epoch"]) == (None, 20)


def test_a_refused_action_says_why():
    player = Player()
    player.say("act", name="set-weight", values={"name": "w1.1.1", "text": "many"})
    (refusal,) = [message for message in player.heard if message["type"] == "refused"]
    assert refusal["text"].endswith(
        "bias must be a number from -1,000,000 to 1,000,000, not 'many'."
    )
    assert player.visit.desk.experiment == Experiment()


def test_messages_about_an_older_revision_move_nothing_and_get_no_frames():
    player = Player()
    old = player.scene["revision"]
    player.edit(seed=2)
    player.say("at", revision=old, view={**player.view, "epoch": 50})
    assert player.visit.desk.epoch == 0
    assert player.ask(old) == {"type": "frames", "revision": old, "ticket": 7}
    assert player.ask(player.scene["revision"])["epochs"] == [0, 1, 2]


def test_the_page_reruns_only_when_the_settings_in_force_differ():
    player = Player("?changes=10:eta:0.1")
    assert [player.move_to(epoch) for epoch in (9, 10, 11, 3)] == [[], ["refresh"], [], ["refresh"]]


def test_a_restarted_server_takes_the_experiment_from_the_player():
    player = Player("?data=xor", resume="?data=moons&changes=4:alpha:0&epoch=8")
    assert player.visit.desk.experiment == Experiment.from_link("?data=moons&changes=4:alpha:0")
    assert player.view["epoch"] == 8


def test_a_scene_brings_its_first_frame_and_the_metrics_that_the_player_lacks():
    player = Player("?epoch=9")
    assert (player.scene["first"]["epochs"], player.scene["first"]["rows"]) == ([9], 11)
    player.known = 10
    player.edit(eta=0.1)
    assert (player.scene["first"]["known"], player.scene["first"]["rows"]) == (9, 2)


def test_opening_a_sequence_replaces_only_the_last_sequence_which_undo_brings_back():
    visit = Player("?task=wave").visit
    visit.swap_desks()
    with visit.editing() as desk:
        desk.open(Experiment(Settings(data="moons")), View(epoch=7, compare="pins"))
    with visit.editing() as desk:
        desk.open(Experiment(Settings(task="echo")), View(compare="pins"))
    assert visit.desk.settings.task == "echo"
    visit.desk.undo()
    assert visit.desk.settings.task == "wave"
    visit.swap_desks()
    desk = visit.desk
    assert (desk.settings.data, desk.epoch, desk.view.compare) == ("moons", 7, "pins")


def test_after_a_reload_undo_still_brings_back_the_sequence_that_another_replaced():
    visit = Player("?data=moons", aside="?task=wave").visit
    with visit.editing() as desk:
        desk.open(Experiment(Settings(task="echo")), View())
    visit.desk.undo()
    assert visit.desk.settings.task == "wave"


def test_a_lesson_that_leads_to_sequences_is_not_left_open_on_the_other_desk():
    visit = Player("?data=blobs&lesson=overfitting&controls=transport").visit
    with visit.editing() as desk:
        desk.open(Experiment(Settings(task="echo")), View(lesson="memory"))
    visit.swap_desks()
    assert (visit.desk.settings.data, visit.desk.view) == ("blobs", View())


def test_after_a_reload_on_sequences_the_other_desks_table_is_asked_for_and_not_dropped():
    link = on_table(awkward_table()).to_link()
    player = Player("?task=echo", aside=link)
    assert player.scene["aside"] == link
    player.visit.swap_desks()
    assert "table is not in the link" in str(player.visit.bad_link)
    assert player.visit.link == link


def test_opening_an_experiment_from_the_sequences_page_keeps_the_pinned_runs():
    visit = Player("?data=moons&compare=pins").visit
    visit.swap_desks()
    with visit.editing() as desk:
        desk.bring_in(Experiment(Settings(data="sine")), View())
    assert (visit.desk.settings.data, visit.desk.view.compare) == ("sine", "pins")


def test_after_a_reload_undo_goes_on_and_a_reconnection_adds_nothing_to_it():
    before = Player("?data=moons&epoch=4")
    before.edit(eta=1)
    before.edit(data="sine")
    after = Player(before.scene["link"], wayBack=before.scene["wayBack"])
    after.say("hello")
    desk, seen = after.visit.desk, []
    while desk.can_undo:
        desk.undo()
        seen.append((desk.settings.data, desk.epoch, len(desk.experiment.changes)))
    assert seen == [("moons", 4, 1), ("moons", 4, 0)]


def test_after_a_restart_undo_waits_for_the_table_and_then_goes_back_through_it():
    before = Player("?data=moons")
    with before.visit.editing() as desk:
        open_table(desk, awkward_table())
    before.edit(eta=1)
    kept = {"wayBack": before.scene["wayBack"]}
    after = Player(resume=before.scene["link"], **kept)
    after.say("hello", resume=before.scene["link"], kept=kept)  # it has had no scene yet
    after.visit.give_table(awkward_table())
    desk, seen = after.visit.desk, []
    while desk.can_undo:
        desk.undo()
        seen.append(desk.settings.data)
    assert seen == ["table", "moons"]


def test_after_a_reload_deep_in_a_lesson_leaving_it_returns_to_the_interrupted_task():
    before = Player("?data=moons&goal=loss:0.1&epoch=4")
    for seed in range(30):
        with before.visit.editing() as desk:
            desk.open(Experiment(Settings(seed=seed)), View(lesson="momentum"))
    desk = Player(before.scene["link"], wayBack=before.scene["wayBack"]).visit.desk
    desk.leave_lesson()
    assert (desk.settings.data, desk.epoch, desk.view.goal) == ("moons", 4, (("loss", 0.1),))


def test_a_bad_link_shows_no_other_run_in_its_place():
    player = Player("?eta=99")
    assert "eta" in str(player.visit.bad_link)
    assert player.heard == []


def test_a_visit_is_forgotten_with_its_tab():
    visit = Visit("")
    token = visit.token
    assert VISITS[token] is visit
    del visit
    gc.collect()
    assert token not in VISITS
