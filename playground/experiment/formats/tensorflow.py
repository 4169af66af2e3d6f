"""TensorFlow Playground's links, read as the same exercise here. docs/formats.md has the keys."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl

from playground.experiment.settings import MAX_EPOCHS, SETTINGS, Settings
from playground.experiment.shown import CONTROLS
from playground.experiment.view import View
from playground.values.kinds import Choice, Kind, Number

SITE = re.compile(r"(https?://)?playground\.tensorflow\.org([/?#]|$)", re.IGNORECASE)

# What it assumes for a key that is left out.
DEFAULTS = {
    "problem": "classification",
    "dataset": "circle",
    "regDataset": "reg-plane",
    "networkShape": "4,2",
    "activation": "tanh",
    "learningRate": "0.03",
    "batchSize": "10",
    "regularization": "none",
    "regularizationRate": "0",
    "noise": "0",
    "percTrainData": "50",
    "x": "true",
    "y": "true",
    "showTestData": "false",
    "discretize": "false",
    "initZero": "false",
    "seed": "",
}
UNUSED = ("cosX", "cosY", "collectStats", "hideText", "tutorial")

# How it always trains. Nothing may come from our presets: with them, its exercises do not learn.
RECIPE = {
    "loss": "squared",
    "optimizer": "momentum",
    "alpha": 0,
    "order": "fixed",
    "scale": "none",
    "decay": "none",
    "epochs": MAX_EPOCHS,
    "tolerance": 0,
    "patience": 0,
}

# Its names, and ours.
PROBLEMS = {"classification": "dataset", "regression": "regDataset"}
DATASETS = {
    "dataset": {"circle": "circle", "xor": "quadrants", "gauss": "blobs", "spiral": "spirals"},
    "regDataset": {"reg-plane": "plane", "reg-gauss": "bumps"},
}
ACTIVATIONS = {"tanh": "tanh", "relu": "relu", "sigmoid": "logistic", "linear": "linear"}
SAME_VALUES = {
    "networkShape": "hidden",
    "learningRate": "eta",
    "batchSize": "batch",
    "regularization": "penalty",
    "regularizationRate": "strength",
}
FEATURES = {
    "x": "x1",
    "y": "x2",
    "xSquared": "x1sq",
    "ySquared": "x2sq",
    "xTimesY": "x1x2",
    "sinX": "sinx1",
    "sinY": "sinx2",
}
HIDEABLE = {
    **{theirs: (ours,) for theirs, ours in FEATURES.items()},
    "dataset": ("data",),
    "numHiddenLayers": ("hidden",),
    "activation": ("activation",),
    "learningRate": ("eta",),
    "batchSize": ("batch",),
    "regularization": ("penalty",),
    "regularizationRate": ("strength",),
    "noise": ("noise",),
    "percTrainData": ("train_share",),
    "showTestData": ("show_test",),
    "discretize": ("regions",),
    "playButton": ("play", "speed", "timeline"),
    "stepButton": ("step",),
    "resetButton": ("restart", "new_weights"),
}
NEVER_HIDDEN = ("data_seed", "edit_weights")
KEYS = {*DEFAULTS, *FEATURES, *UNUSED, *HIDEABLE}
LAYER_SIZE = re.compile(r"numNodes\d+")


class Imported(NamedTuple):
    settings: Settings
    view: View
    left_behind: list[str]  # a sentence for each thing that could not be carried over


def is_tensorflow(link: str) -> bool:
    """Tell whether this is a TensorFlow Playground link.

    Courses host copies of it, so its keys after the # count as well as its own address.
    """
    keys = {key.removesuffix("_hide") for key in _pairs(link)}
    return bool(SITE.match(link.strip()) or keys & KEYS)


def read_tensorflow(link: str) -> Imported:
    """Read a TensorFlow Playground link.

    Refuse a value that we cannot match, by the name that it has in the link.
    """
    given = _pairs(link)
    # There, an empty value counts as left out, except that an empty shape has no hidden layer.
    keys = DEFAULTS | {key: text for key, text in given.items() if text or key == "networkShape"}
    hides = {key.removesuffix("_hide") for key in keys if key.endswith("_hide")}
    hidden = {key for key in hides if keys[f"{key}_hide"] == "true"}
    offered = [key for key in FEATURES if key not in hidden]  # hiding a feature switches it off
    features = [key for key in offered if _is_on(keys, key)]
    settings = _settings(keys, features or offered[:1] or ["x"])
    sizes = {f"numNodes{layer + 1}" for layer in range(len(settings.hidden))}
    view = View().but(
        show_test=_is_on(keys, "showTestData"),
        regions=_is_on(keys, "discretize"),
        controls=_controls(hidden, sizes),
    )
    named = {key.removesuffix("_hide") for key in keys}
    unknown = sorted(key[:40] for key in named - KEYS if not LAYER_SIZE.fullmatch(key))
    examples = int(settings.points * float(keys["percTrainData"]) / 100)
    left_over = 0 if settings.batch == "full" else examples % settings.batch
    differences = {
        "Its seed: the points and the starting weights are of the same kind, but drawn afresh.": (
            keys["seed"]
        ),
        f"Training for ever: here it stops at epoch {MAX_EPOCHS:,}.": True,
        f"Carrying a short last batch ({left_over} of {examples} examples) into the next epoch: "
        "here it makes an update of its own, so the loss can fall at another pace.": left_over,
        "Keeping a weight at 0 for good once L1 has zeroed it: here it can grow again.": (
            settings.penalty == "l1" and settings.strength > 0
        ),
        "Hiding the size of only some layers: here every layer's size can be changed.": (
            sizes & hidden and sizes - hidden
        ),
        "Hiding only one of Problem type and Dataset: here they are one control.": (
            ("problem" in hidden) != ("dataset" in hidden)
        ),
        "Starting with no input feature: a network here needs one, so one is on.": not features,
        f"Keys that mean nothing here: {', '.join(unknown)}.": unknown,
    }
    return Imported(settings, view, [text for text, applies in differences.items() if applies])


def _pairs(link: str) -> dict[str, str]:
    fragment = link.partition("#")[2]
    pairs = parse_qsl(fragment if "=" in fragment else "", keep_blank_values=True)
    return {key.strip(): text.strip() for key, text in pairs}


def _is_on(keys: dict[str, str], key: str) -> bool:
    return keys.get(key, "false") != "false"


def _settings(keys: dict[str, str], features: list[str]) -> Settings:
    def read(key: str, kind: Kind) -> object:
        return kind.read(key, keys[key])

    def renamed(key: str, names: Mapping[str, str]) -> str:
        return names[Choice(names).read(key, keys[key])]

    data_key = renamed("problem", PROBLEMS)
    classifies = data_key == "dataset"
    # Its random numbers are not ours, but links with different seeds should still differ.
    seed = "".join(re.findall("[0-9]", keys["seed"]))[:9] or 1
    return Settings(
        **RECIPE,
        **{ours: read(theirs, SETTINGS[ours].kind) for theirs, ours in SAME_VALUES.items()},
        data=renamed(data_key, DATASETS[data_key]),
        activation=renamed("activation", ACTIVATIONS),
        output="tanh" if classifies else "linear",
        points=500 if classifies else 1200,
        noise=Number(0, 100).read("noise", keys["noise"]) / 100,
        train_share=Number(1, 100).read("percTrainData", keys["percTrainData"]) / 100,
        features=[FEATURES[key] for key in features],
        init="zeros" if _is_on(keys, "initZero") else "small",
        seed=seed,
        data_seed=seed,
    )


def _controls(hidden: set[str], sizes: set[str]) -> list[str]:
    """Choose the controls to show.

    A link that hides anything is an exercise, so it gets none of the controls that it lacks.
    """
    if not any(key in KEYS or key in sizes for key in hidden - {*UNUSED}):
        return list(CONTROLS)
    shown = [name for key, names in HIDEABLE.items() if key not in hidden for name in names]
    hides_every_size = sizes and sizes <= hidden
    return [*shown, *NEVER_HIDDEN, *([] if hides_every_size else ["units"])]
