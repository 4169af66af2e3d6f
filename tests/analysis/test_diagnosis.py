"""Each diagnosis has a run that triggers it, and none is made of a run that learns."""

import re
from itertools import groupby

import pytest

from playground import Experiment, Run, Settings, train
from playground.analysis.diagnosis import CHECKS, diagnose
from playground.analysis.status import status
from playground.data.toys import TOYS
from playground.experiment.settings import MAX_EPOCHS
from playground.experiment.shown import ALL_CONTROLS
from playground.experiment.view import View

PERCEPTRON = "hidden=none&output=step&batch=1&alpha=0&eta=0.1&epochs=100"
FEW_NOISY_POINTS = "data=circle&noise=0.3&train_share=0.1"

FAULTS = [
    ("linear", "data=xor&hidden=none&epochs=50", "no straight line splits"),
    ("linear", "data=circle&activation=linear&epochs=30", "Linear units"),
    ("linear", f"data=xor&{PERCEPTRON}", "perceptron cannot settle"),
    ("linear", "data=three-spirals&hidden=none&epochs=30", "no straight line splits"),
    ("linear", "data=circle&hidden=none&features=x1,x1x2&epochs=30", "no line in these features"),
    ("linear", "data=sine&hidden=none&epochs=30", "no straight line fits"),
    ("identical", "data=xor&init=zeros&epochs=50", "identical"),
    ("identical", "data=circle&init=zeros&activation=logistic&epochs=30", "identical"),
    ("identical", "data=and&hidden=1&init=zeros&epochs=50", "Every weight is still 0"),
    ("flattened", f"{FEW_NOISY_POINTS}&penalty=l2&strength=0.3", "L2 penalty"),
    ("flattened", f"{FEW_NOISY_POINTS}&penalty=l1&strength=0.3&seed=0", "L1 penalty"),
    ("dead", "data=circle&activation=relu&eta=1&seed=0&epochs=100", "2 of 2 in hidden layer 2"),
    ("oscillating", "data=circle&eta=3&epochs=100", "η = 0.03"),
    ("oscillating", "data=line&eta=3.805&epochs=100", "growing"),
    ("overfitting", FEW_NOISY_POINTS, "L2 penalty"),
    (
        "saturated",
        "data=circle&eta=3&epochs=120&changes=40:eta:0.03",
        "Restart, to undo the larger η",
    ),
    ("noise", "data=line&hidden=none&noise=0.5&batch=full&epochs=200", "mostly noise"),
    ("noise", "data=blobs&hidden=4&noise=0.5&batch=full&eta=0.3&epochs=200", "mostly noise"),
    ("linear", "data=sine&hidden=none&noise=0.5&epochs=200", "no straight line fits"),
    ("stuck", "data=xor&hidden=2&seed=1", "New weights"),
    ("stuck", "data=circle&hidden=2", "more hidden units"),
    ("stuck", "data=xor&eta=0.00001&epochs=200", "larger η"),
    ("stuck", "data=xor&eta=0.1&decay=exponential&seed=0", "decayed"),
    ("stuck", "data=line&hidden=4&output=logistic&epochs=200", "cannot reach"),
    (
        "stuck",
        "data=circle&hidden=4,4,4,4,4,4&activation=logistic&epochs=80",
        "logistic layer. Try tanh",
    ),
    ("stuck", f"{FEW_NOISY_POINTS}&penalty=l1&strength=0.3&seed=1", "weaker"),
]


def frames(link):
    run = Run(Experiment.from_link(f"?{link}"))
    return run, run.parameters(0, MAX_EPOCHS + 1)


def names(run, parameters):
    found = (diagnose(run, epoch, each) for epoch, each in enumerate(parameters))
    return [each and each.name for each in found]


def test_every_diagnosis_has_a_run_here():
    assert {name for name, _, _ in FAULTS} == set(CHECKS)


@pytest.mark.parametrize(("name", "link", "words"), FAULTS)
def test_a_fault_is_named_briefly_and_stays_named(name, link, words):
    run, parameters = frames(link)
    said = names(run, parameters)
    assert said[-1] == name
    assert [each for each, _ in groupby(said)].count(name) == 1
    last = status(run, run.last_epoch, parameters[-1])
    assert last.tone == ("info" if name == "noise" else "warning")
    assert words in last.text
    assert len(last.text) <= 150
    with_no_controls = status(run, run.last_epoch, parameters[-1], View(controls=())).text
    assert last.text.startswith(with_no_controls)
    assert not re.search(r"(?i)\b(try|set|restart|rewind|press)\b", with_no_controls)
    for hidden, word in {"timeline": "Rewind", "restart": "Restart", "play": "Play"}.items():
        others = tuple(name for name in ALL_CONTROLS if name != hidden)
        assert word not in status(run, run.last_epoch, parameters[-1], View(controls=others)).text


def test_advice_names_only_the_controls_that_are_shown():
    run, parameters = frames("data=xor&hidden=none&epochs=50")
    said = [diagnose(run, 50, parameters[50], shown).text for shown in [("x1x2",), ("hidden",)]]
    assert [text.split(". ")[1] for text in said] == ["Try more features.", "Try a hidden layer."]
    assert "Try" not in diagnose(run, 50, parameters[50], ("units", "eta")).text
    run, parameters = frames("data=circle&activation=relu&eta=1&seed=0&epochs=100")
    dead = diagnose(run, 100, parameters[100], ("eta", "timeline"))
    assert dead.text.endswith("cannot learn. Rewind, and try a smaller η.")


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("data", [name for name, toy in TOYS.items() if toy.listed])
def test_a_preset_that_learns_is_never_diagnosed(data, seed):
    run, parameters = frames(f"data={data}&seed={seed}")
    assert run.solved
    assert set(names(run, parameters)) == {None}


@pytest.mark.parametrize(
    "link",
    [
        "data=circle&hidden=none&features=x1sq,x2sq&epochs=60",
        "data=xor&hidden=none&features=x1,x2,x1x2",
        f"data=and&{PERCEPTRON}&seed=2",
        "data=and&hidden=none&init=zeros",
        "data=mazur&tolerance=0&epochs=3000",
        "data=spirals&seed=4",  # starts on a plateau, and later recovers from a setback
    ],
)
def test_other_healthy_runs_are_never_diagnosed(link):
    assert set(names(*frames(link))) == {None}


@pytest.mark.parametrize("data", ["and", "blobs", "plane"])
def test_a_slow_linear_model_is_not_blamed_on_the_data(data):
    run, parameters = frames(f"data={data}&eta=0.000001&epochs=200&seed=3")
    assert not run.solved
    assert set(names(run, parameters)) == {None, "stuck"}


def test_a_change_gives_the_run_a_fresh_hearing():
    said = names(*frames("data=circle&eta=3&epochs=100&changes=50:eta:0.03"))
    assert said[49] == "oscillating"
    assert set(said[50:]) == {None}


def test_carrying_on_past_the_epoch_limit_keeps_the_diagnosis():
    said = names(*frames("data=xor&hidden=2&seed=1&epochs=300&changes=300:epochs:600"))
    assert set(said[290:]) == {"stuck"}


def test_a_frame_is_judged_alike_whatever_has_been_trained_or_asked_since():
    settings = Settings(data="circle", eta=1, activation="relu", epochs=100)
    live, as_it_went = Run(Experiment(settings)), []
    for epoch in range(101):
        as_it_went.append(diagnose(live, epoch, live.parameters(epoch, 1)[0]))
    done = train(settings)
    backwards = [diagnose(done, e, done.parameters(e, 1)[0]) for e in range(100, -1, -1)]
    assert any(as_it_went)
    assert backwards[::-1] == as_it_went
