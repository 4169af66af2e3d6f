import json
from base64 import b64decode

import numpy as np
import pytest

from playground import Experiment, Run, Settings, train
from playground.player import frames


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """A busy machine must not cut these slices short."""
    monkeypatch.setattr(frames, "SLICE_SECONDS", 60)


def fresh(**settings):
    return Run(Experiment(Settings(**settings)))


def rows(text, count):
    return np.frombuffer(b64decode(text), "<f8").reshape(count, -1)


def test_frames_carry_each_epochs_weights_exactly_and_only_the_metrics_that_are_new():
    whole = train(Settings())
    reply = frames.next_frames(fresh(), first=5, count=3, known=4)
    json.dumps(reply, allow_nan=False)
    assert (reply["epochs"], reply["known"], reply["ended"]) == ([5, 6, 7], 4, None)
    for epoch, parameters in enumerate(rows(reply["parameters"], 3), 5):
        wanted = [part.ravel() for layer in whole.layers(epoch) for part in layer]
        assert parameters.tolist() == np.concatenate(wanted).tolist()
    assert rows(reply["history"], 5)[:, 0].tolist() == whole.losses[4:9]


def test_only_one_epoch_is_trained_beyond_what_was_asked_for():
    run = fresh()
    frames.next_frames(run, 0, 10, 0)
    assert run.last_epoch == 10


def test_the_last_frame_says_why_the_run_ended():
    reply = frames.next_frames(fresh(epochs=4), 0, 60, 0)
    assert (reply["epochs"], reply["ended"]) == ([0, 1, 2, 3, 4], "epochs")
    assert "epoch limit" in reply["statuses"][-1][1]


@pytest.mark.parametrize(
    ("link", "reason", "words"),
    [
        ("data=sine&changes=16:eta:3", "diverged", "Diverged"),
        ("data=sine&eta=10", "diverged", "Diverged"),
        ("data=xor&epochs=4", "epochs", "epoch limit"),
        ("data=xor", "tolerance", "small enough loss"),
        ("data=xor&eta=0.000001&patience=5", "plateau", "on a plateau"),
        ("data=xor&activation=step", "no-gradient", "no gradient"),
    ],
)
@pytest.mark.parametrize("beyond", [0, 5])
def test_a_link_to_the_last_frame_or_beyond_says_why_the_run_ended(link, reason, words, beyond):
    experiment = Experiment.from_link(f"?{link}")
    last = train(experiment).last_epoch
    reply = frames.next_frames(Run(experiment), last + beyond, 1, 0)
    assert (reply["epochs"], reply["ended"]) == ([last], reason)
    assert words in reply["statuses"][0][1]


def test_a_frame_carries_only_the_label_of_its_cure():
    reply = frames.next_frames(fresh(data="sine", eta=10), 0, 1, 0)
    assert json.loads(json.dumps(reply))["statuses"][0][2] == "Restart with η = 0.03"


def test_a_leap_from_the_newest_frame_trains_for_a_whole_slice(monkeypatch):
    monkeypatch.setattr(frames, "LEAP_SECONDS", 60)
    run = fresh(epochs=40)
    frames.next_frames(run, 0, 1, 0)
    assert frames.leap(run, 0, 0)["epochs"] == [40]


def test_a_slice_of_the_largest_network_is_limited_in_size():
    reply = frames.next_frames(fresh(hidden=(32,) * 8), 0, 120, 0)
    assert 0 < len(b64decode(reply["parameters"])) <= frames.SLICE_BYTES


def test_a_far_epoch_is_reached_over_several_slices(monkeypatch):
    monkeypatch.setattr(frames, "SLICE_SECONDS", 0)
    run = fresh()
    replies = [frames.next_frames(run, 3, 8, 0) for _ in range(3)]
    assert [reply["epochs"] for reply in replies] == [[], [], [3]]


def test_leaps_skip_frames_but_no_metrics_and_end_where_train_does():
    run, epoch, losses = fresh(), 0, []
    whole = train(Settings())
    for _ in whole.losses:
        reply = frames.leap(run, epoch, len(losses))
        (epoch,) = reply["epochs"]
        losses += rows(reply["history"], reply["rows"])[:, 0].tolist()
        if reply["ended"]:
            break
    assert (losses, reply["ended"]) == (whole.losses, "tolerance")
