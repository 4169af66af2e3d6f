"""`show`, with this test in the place of the player."""

import json

import pytest

from playground import Experiment, Settings, show, train


class Frame:
    def __init__(self, widget, name="one"):
        self.widget, self.name, self.heard = widget, name, []
        widget.send = self.heard.append
        self.say({"type": "hello", "revision": None, "view": {}})

    def say(self, message):
        self.widget._receive(self.widget, {"frame": self.name, "text": json.dumps(message)}, [])

    def last(self, kind):
        messages = (json.loads(each["text"]) for each in reversed(self.heard))
        return next(each for each in messages if each["type"] == kind)

    def report(self, epoch, **message):
        state = {"revision": self.last("scene")["revision"], "view": {"epoch": epoch}, "known": 0}
        self.say({"type": "at", **state, **message})


@pytest.fixture
def displayed(monkeypatch):
    widgets = []
    monkeypatch.setattr("IPython.display.display", widgets.append)
    return widgets


def test_the_run_follows_a_change_and_ends_at_the_epoch_on_screen(displayed):
    player = show(Settings(data="moons"))
    frame = Frame(*displayed)
    frame.report(5, type="act", name="control", values={"name": "eta", "value": "0.1"})
    frame.report(12)
    expected = Experiment(Settings(data="moons")).changed(5, eta=0.1)
    assert (player.experiment, player.epoch) == (expected, 12)
    assert player.run.losses == train(expected).losses[:13]
    frame.report(3)
    assert len(player.run.losses) == 4


def test_a_run_opens_at_its_end_and_is_left_as_it_was(displayed):
    run = train(Settings(epochs=9))
    show(run, panel="hidden")
    frame = Frame(*displayed)
    assert [frame.last("scene")["view"][key] for key in ("epoch", "panel")] == [9, "hidden"]
    frame.report(9, type="act", name="step-on", values={})
    assert (frame.last("scene")["view"]["epoch"], run.last_epoch) == (10, 9)


def test_only_the_frame_that_said_hello_last_is_heard(displayed):
    player = show()
    first, second = Frame(*displayed), Frame(*displayed, "two")
    first.heard = second.heard
    first.report(7)
    assert player.epoch == 0
    second.report(4)
    assert player.epoch == 4


@pytest.mark.parametrize(
    ("shown", "view", "cause"),
    [
        (None, {"eta": 1}, r"show\(Settings"),
        ([1], {}, "not list"),
        ("moons", {}, "not a link"),
        (None, {"panel": "x"}, "panel"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_shown(displayed, shown, view, cause):
    with pytest.raises(ValueError, match=cause):
        show(shown, **view)
    assert displayed == []


def test_arrays_given_straight_to_show_are_pointed_to_train():
    with pytest.raises(ValueError, match=r"show\(train\(Settings"):
        show([[0], [1]], [0, 1])
