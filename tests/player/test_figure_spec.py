import json

import plotly.graph_objects as go
import pytest

from playground import Experiment, Run
from playground.data.toys import TOYS
from playground.experiment.view import View
from playground.player.figure_spec import figure_spec


def look_of(link):
    return figure_spec(Run(Experiment.from_link(link)), View())


@pytest.mark.parametrize("data", TOYS)
def test_every_datasets_look_is_plain_json_with_valid_plotly_figures(data):
    found = json.loads(json.dumps(look_of(f"?data={data}"), allow_nan=False))
    assert set(found["figures"]) == {"network", "surface", "loss"}
    for figure in found["figures"].values():
        assert len(go.Figure(figure).data) == len(figure["data"])


@pytest.mark.parametrize(("theme", "ink"), [("light", "#23272f"), ("dark", "#eceef2")])
def test_each_theme_is_a_plotly_template_with_its_own_ink(theme, ink):
    assert go.layout.Template(look_of("")["templates"][theme]).layout.font.color == ink


@pytest.mark.parametrize(
    ("link", "curves"),
    [
        ("?data=xor", {"train"}),
        ("?data=circle", {"train", "test"}),
        ("?data=circle&train_share=1", {"train"}),
        ("?data=xor&changes=10:decay:late", {"train", "eta"}),
    ],
)
def test_the_loss_figure_has_only_the_curves_that_the_run_has(link, curves):
    names = {shape["name"] for shape in look_of(link)["figures"]["loss"]["layout"]["shapes"]}
    assert names & {"train", "test", "eta"} == curves


def test_the_surface_holds_the_truth_table_in_its_own_units():
    surface = go.Figure(look_of("?data=and")["figures"]["surface"])
    (points,) = surface.select_traces({"name": "train"})
    symbols = dict(zip(zip(points.x, points.y, strict=True), points.marker.symbol, strict=True))
    assert symbols == {(0, 0): "circle", (0, 1): "circle", (1, 0): "circle", (1, 1): "diamond"}


def test_one_input_is_a_curve_and_offers_only_its_own_features():
    found = look_of("?data=sine&features=x1,sinx1")
    assert found["plane"]["isCurve"]
    switches = {feature["name"]: feature["on"] for feature in found["features"]}
    assert switches == {"x1": True, "x1sq": False, "sinx1": True}
