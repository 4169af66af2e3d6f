"""A whole visit, through the player's messages. test_plain_python.py runs it."""

import json

from playground import Experiment, train
from playground.player.session import PlayerSession
from playground.workspace.controls.layout import controls
from playground.workspace.lessons import open_neighbour
from playground.workspace.workspace import Workspace


class Player:
    def __init__(self, link="", **hello):
        self.session, self.last = PlayerSession(Workspace.from_link(link)), {}
        self.session.send = self.hear
        self.session.receive({"type": "hello", "revision": None, "view": {}, **hello})

    def hear(self, message):
        self.last[message["type"]] = json.loads(json.dumps(message, allow_nan=False))

    @property
    def workspace(self):
        return self.session.workspace

    def say(self, kind, epoch, **content):
        scene = self.last["scene"]
        state = {"revision": scene["revision"], "view": scene["view"] | {"epoch": epoch}}
        self.session.receive({"type": kind, "known": 0, **state, **content})

    def frames(self, first):
        request = {"first": first, "count": 1, "known": 0, "ticket": 1}
        return self.session.frames(request | {"revision": self.last["scene"]["revision"]})


def visit():
    player = Player("?lesson=momentum")
    workspace = player.workspace
    first_step = workspace.experiment
    assert player.frames(1)["epochs"] == [1]

    player.say("at", 12)
    listed = {c.name: c for s in controls(workspace) for g in s.groups for c in g.controls}
    listed["alpha"].apply(workspace, 0.5)
    player.session.show()
    changed = first_step.changed(12, alpha=0.5)
    assert Experiment.from_link(player.last["scene"]["link"]) == changed
    assert workspace.run.metrics(20).loss == train(changed).losses[20]

    player.say("act", 20, name="undo", values={})
    assert (workspace.experiment, workspace.epoch) == (first_step, 12)

    open_neighbour(workspace, 1)
    workspace.switch_kind()
    player.session.show()

    restored = Player(stored=player.last["store"]["value"]).workspace
    assert restored.settings.task == "parity"
    restored.switch_kind()
    assert restored.experiment == Experiment.from_link("?lesson=momentum&lesson_step=2")
    restored.undo()
    assert (restored.experiment, restored.epoch, restored.view.lesson_step) == (first_step, 12, 1)
