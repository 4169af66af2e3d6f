"""Links carry the whole experiment, and a bad one says what is wrong."""

from urllib.parse import parse_qs

import pytest

from playground import Experiment, Run, Settings
from playground.data.toys import TOYS
from playground.errors import BadInputError
from playground.experiment.changes import Change, Weights
from playground.experiment.links import read_link, write_link
from playground.experiment.settings import SETTINGS, UNWRITTEN
from playground.experiment.view import View

STORY = Experiment(
    Settings(data="moons", hidden=(), eta=1 / 3, seed=2**32 - 1, features=("x2", "sinx1")),
    (Change(0, "b1.1", -1e6), Change(7, "batch", "full"), Change(7, "w1.1.2", 1e-300)),
    (Weights(9, (0.1 + 0.2, -1e12, 5e-324)),),
)


@pytest.mark.parametrize("data", TOYS)
def test_a_written_link_spells_out_every_setting_and_reads_back(data):
    experiment = Experiment(Settings(data=data))
    assert parse_qs(experiment.to_link()[1:]).keys() >= {"v", *SETTINGS} - UNWRITTEN.keys()
    assert Experiment.from_link(experiment.to_link()) == experiment


def test_changes_weights_and_the_view_survive_exactly():
    view = View(epoch=8, play=True, speed="max", log=True)
    assert read_link(write_link(STORY, view)) == (STORY, view)


@pytest.mark.parametrize(
    "link",
    [
        "data=sine&hidden=8,8",
        "?data=sine&hidden=8%2C8",
        " https://example.org/app/?data=Sine&hidden=8,+8#top\n",
        "?data=sine&hidden=8,8&utm_source=mail&fbclid=abc&embed=true",
    ],
)
def test_a_link_may_be_a_query_or_a_url_and_takes_the_preset_for_the_rest(link):
    assert Experiment.from_link(link).settings == Settings(data="sine", hidden=(8, 8))


@pytest.mark.parametrize("link", ["", "?", "https://example.org/"])
def test_an_empty_link_is_xor_paused_at_epoch_0(link):
    experiment, view = read_link(link)
    assert (experiment.settings.data, view.epoch, view.play, view.speed) == ("xor", 0, False, 30)


def test_a_versioned_link_takes_neutral_values_and_never_the_preset():
    spirals = Experiment.from_link("?v=1&data=spirals").settings
    assert (spirals.hidden, spirals.activation, spirals.decay) == ((4,), "tanh", "none")
    assert spirals == Experiment.from_link("?v=1&data=xor").settings.but(data="spirals")
    preset = Experiment.from_link("?data=spirals").settings
    assert (preset.hidden, preset.activation, preset.decay) == ((16, 16), "relu", "late")


@pytest.mark.parametrize("name", SETTINGS)
def test_nonsense_in_any_setting_is_refused_by_name(name):
    with pytest.raises(BadInputError, match=f"^{name} must be "):
        read_link(f"?{name}=%00" + "9" * 500)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("eta=11", "eta must be a number from 0.000001 to 10, not '11'"),
        ("eta=nan", "eta must be a number"),
        ("eta=", "eta must be a number"),
        ("alpha=1", "alpha must be .* 0 to 0.999"),
        ("batch=2.5", "batch must be a whole number .* or full"),
        ("seed=inf", "seed must be a whole number"),
        ("activation=gelu", "activation must be one of tanh, logistic .or sigmoid., relu"),
        ("hidden=33", "hidden must be .* 1 to 32 units"),
        ("hidden=1,1,1,1,1,1,1,1,1", "hidden must be .* 8 layers"),
        ("epochs=20001", "epochs must be .* 20,000"),
        ("points=2001", "points must be .* 2,000"),
        ("speed=61", "speed must be .* 1 to 60, or max"),
        ("epoch=-1", "epoch must be a whole number"),
        ("features=none", "features must be one or more of x1, x2"),
        ("data=sine&features=x2", "features must be among x1, .* one input"),
        ("data=sine&loss=cross-entropy", "loss must be squared or absolute.* regression"),
        ("output=softmax&loss=squared", "loss must be cross-entropy with output=softmax"),
        ("data=three-spirals&output=step", "output must be one of .* 3 classes"),
        ("v=2", "v must be 1"),
        ("hiden=4", "Did you mean hidden"),
        ("eta=1&eta=2", "The link gives eta twice"),
        ("changes=5:eta", "changes must be a list like"),
        ("changes=5:eta:99", "eta must be a number"),
        ("changes=x:eta:1", "epoch must be a whole number"),
        ("changes=5:hidden:3", "changes can set eta, .* not 'hidden'"),
        ("changes=5:w3.1.1:1", "w3.1.1, which this network does not have"),
        ("weights=0:AAAA", "The link's value for weights is damaged"),
        ("weights=0:AAAAAAAAAAA", "weights must be 17 numbers"),
        ("changes=" + "1:eta:1," * 1100, "up to 8 kB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_link_names_the_setting_and_what_it_accepts(link, message):
    with pytest.raises(BadInputError, match=message):
        Run(Experiment.from_link(link))


def test_the_limits_themselves_are_allowed():
    link = "?data=bumps&hidden=32,32,32,32,32,32,32,32&epochs=20000&points=2000&eta=10&alpha=0.999"
    assert Run(Experiment.from_link(link)).architecture.sizes == (2, *[32] * 8, 1)


def test_a_link_too_long_to_read_is_not_written():
    with pytest.raises(BadInputError, match="up to 8 kB"):
        Experiment(changes=tuple(Change(epoch, "eta", 0.1) for epoch in range(1000))).to_link()
