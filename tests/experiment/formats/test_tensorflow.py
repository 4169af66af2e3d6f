"""A TensorFlow Playground link gives the same exercise, and says what it left behind."""

from dataclasses import replace

import pytest

from playground import Experiment, Run, Settings
from playground.errors import BadInputError
from playground.experiment.links import left_behind, read_link, read_pasted
from playground.experiment.shown import CONTROLS

SITE = "https://playground.tensorflow.org/"
AS_IT_WRITES = (
    f"{SITE}#activation=sigmoid&regularization=L1&batchSize=7&dataset=xor&regDataset=reg-gauss"
    "&learningRate=0.00001&regularizationRate=0.003&noise=35&networkShape=8,3,5&seed=0.41872"
    "&showTestData=true&discretize=true&percTrainData=30&x=false&y=true&xTimesY=true"
    "&xSquared=false&ySquared=true&cosX=false&sinX=true&cosY=false&sinY=false&collectStats=false"
    "&problem=classification&initZero=false&hideText=false&noise_hide=false"
)
ITS_TRAINING = (
    "v=1&output=tanh&loss=squared&alpha=0&order=fixed&scale=none&init=small&epochs=20000&points=500"
)


def test_every_key_of_a_full_link_is_carried_over():
    experiment, view = read_link(AS_IT_WRITES)
    assert experiment == Experiment.from_link(
        f"{ITS_TRAINING}&data=quadrants&activation=logistic&penalty=l1&batch=7&eta=1e-5"
        "&strength=0.003&noise=0.35&hidden=8,3,5&train_share=0.3&features=x2,x1x2,x2sq,sinx1"
        "&seed=41872&data_seed=41872"
    )
    assert (view.show_test, view.regions, view.controls) == (True, True, tuple(CONTROLS))


@pytest.mark.parametrize(
    "link", [SITE, "playground.tensorflow.org", f"{SITE}?hl=en#noise=", "http://a.test/copy#x=true"]
)
def test_a_bare_link_is_its_default_circle_and_takes_nothing_from_our_preset(link):
    expected = f"{ITS_TRAINING}&data=circle&hidden=4,2&eta=0.03&batch=10&strength=0"
    assert Experiment.from_link(link) == Experiment.from_link(expected)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("dataset=gauss", {"data": "blobs", "hidden": (4, 2)}),
        ("dataset=spiral", {"data": "spirals", "activation": "tanh", "decay": "none"}),
        ("problem=regression", {"data": "plane", "output": "linear", "points": 1200}),
        ("problem=regression&regDataset=reg-gauss", {"data": "bumps", "batch": 10}),
        ("noise=80", {"noise": 0.8}),
        ("networkShape=", {"hidden": ()}),
        ("initZero=true&regularization=L2", {"init": "zeros", "penalty": "l2"}),
        ("xSquared=true&sinY=true&y_hide=true", {"features": ("x1", "x1sq", "sinx2")}),
    ],
)
def test_its_names_become_ours(keys, expected):
    assert vars(Experiment.from_link(f"{SITE}#{keys}").settings).items() >= expected.items()


def test_its_default_circle_learns_on_19_of_20_seeds():
    default = Experiment.from_link(SITE)

    def learns(seed):
        run = Run(replace(default, settings=default.settings.but(seed=seed, data_seed=seed)))
        return any(run.metrics(epoch).solved for epoch in range(0, 301, 10))

    assert sum(map(learns, range(20))) >= 19


def test_an_exercise_shows_only_the_controls_that_it_left_and_none_that_it_lacks():
    hidden = (
        "showTestData discretize stepButton resetButton activation regularization problem dataset "
        "regularizationRate percTrainData noise numHiddenLayers numNodes1 numNodes2 "
        "xSquared ySquared xTimesY sinX sinY"
    )
    link = f"{SITE}#" + "&".join(f"{key}_hide=true" for key in hidden.split())
    left = {"eta", "batch", "x1", "x2", "play", "speed", "timeline", "data_seed", "edit_weights"}
    assert set(read_link(link).view.controls) == left
    assert left_behind(link) == ["Training for ever: here it stops at epoch 20,000."]


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ("seed=0.5", "Its seed"),
        ("numNodes2_hide=true", "only some layers"),
        ("batchSize=30&percTrainData=10", "short last batch (20 of 50 examples)"),
        ("problem=regression&batchSize=250", "short last batch (100 of 600 examples)"),
        ("regularization=L1&regularizationRate=0.001", "once L1 has zeroed it"),
        ("problem_hide=true", "Problem type"),
        ("x=false&y=false", "no input feature"),
        ("dropout=0.5&x=true", "mean nothing here: dropout."),
    ],
)
def test_what_cannot_be_carried_over_is_named(keys, named):
    (extra,) = set(left_behind(f"{SITE}#{keys}")) - set(left_behind(SITE))
    assert named in extra


@pytest.mark.parametrize(
    "keys",
    [
        "batchSize=25&percTrainData=10",
        "problem=regression&batchSize=30",
        "regularization=L1",
        "regularization=L2&regularizationRate=0.1",
    ],
)
def test_a_difference_in_training_is_not_named_where_it_does_not_apply(keys):
    assert left_behind(f"{SITE}#{keys}") == left_behind(SITE)


@pytest.mark.parametrize(
    "pair",
    [
        "dataset=moons",
        "problem=x",
        "noise=101",
        "learningRate=fast",
        "networkShape=64",
        "batchSize=0",
    ],
)
def test_a_value_that_we_cannot_match_is_refused_by_its_own_name(pair):
    with pytest.raises(BadInputError, match=f"^{pair.partition('=')[0]} must be"):
        read_link(f"{SITE}#{pair}")


def test_our_own_link_stays_ours_whatever_follows_the_hash():
    link = "https://a.test/?data=sine#noise=3"
    assert (read_link(link).experiment.settings, left_behind(link)) == (Settings(data="sine"), [])


@pytest.mark.parametrize("text", ["", "hello", "https://a.test/?page=2#top", f"{SITE[:-1]}.test/"])
def test_pasted_text_that_is_no_link_is_refused(text):
    with pytest.raises(BadInputError, match="not a link"):
        read_pasted(text)
