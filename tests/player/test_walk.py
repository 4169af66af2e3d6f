"""What the player is sent of Step by step."""

import json
from dataclasses import replace

import pytest

from playground.analysis.step.stages import APPLY, CHAIN, ERROR, Stage, Step, stages
from playground.data.coding import Input
from playground.experiment.view import View
from playground.player.walk import content
from playground.player.walk.content import walk_content
from playground.workspace.examples import EXAMPLES
from playground.workspace.own_data import draw_on_blank
from playground.workspace.walk_actions import WALK_ACTIONS, current_step
from playground.workspace.workspace import Workspace


def walking(workspace):
    workspace.turn_to("step")
    walk_content(workspace)
    return workspace


def shown(workspace, stage):
    workspace.walk.go(stage)
    return walk_content(workspace)["stage"]


@pytest.fixture
def mazur():
    workspace = walking(Workspace(EXAMPLES["mazur"].experiment, View()))
    workspace.walk.digits = 9
    return workspace


@pytest.mark.parametrize("fold", ["batch", "weights", "probe"])
@pytest.mark.parametrize(
    "link",
    [
        "?data=three-spirals&hidden=32,32,32&batch=full&optimizer=adam",
        "?data=sine&hidden=3&epoch=2&penalty=l1",
        "?data=and&hidden=none&output=step&batch=1&alpha=0",
        "?data=line&hidden=4,4&activation=linear&eta=10&changes=0:w1.1.1:1e6,0:w2.1.1:1e6",
        "?data=xor&activation=step",
    ],
)
def test_every_stage_can_be_sent_with_any_table_open(link, fold):
    workspace = walking(Workspace.from_link(link))
    assert not workspace.bad_link
    workspace.run.seek(workspace.epoch)
    workspace.walk.fold, learns = fold, current_step(workspace).before.can_learn
    for stage in stages(workspace.run.architecture):
        sent = json.loads(json.dumps(shown(workspace, stage), allow_nan=False))
        assert sent["title"] == stage.title
        assert bool(sent["table"]) == (learns or fold == "probe")
    assert ("No gradient" in sent["note"]) == (not learns)


@pytest.mark.parametrize(
    ("stage", "number"),
    [
        (Stage(Step.FORWARD, 0), "0.593269992"),
        (Stage(Step.FORWARD, 1), "0.75136507"),
        (ERROR, "0.298371109"),
        (Stage(Step.BACKWARD, 1), "0.138498562"),
        (CHAIN, "0.186815602"),
        (APPLY, "0.149780716"),
    ],
)
def test_a_hidden_answer_is_nowhere_in_the_stage(mazur, stage, number):
    assert number in str(shown(mazur, stage)["diagram"])
    mazur.walk.hiding, mazur.walk.fold = True, "weights"
    assert number not in str(shown(mazur, stage))


def test_the_signal_flows_forward_and_the_error_backward_through_the_units_own_edges(mazur):
    for step, flow, edges in (
        (Step.FORWARD, "forward", [(0, 0, 0), (0, 1, 0)]),
        (Step.BACKWARD, "backward", [(1, 0, 0), (1, 0, 1)]),
    ):
        paths = shown(mazur, Stage(step, 0))["diagram"]["paths"]
        assert [(each["flow"], each["edges"]) for each in paths if each["bold"]] == [(flow, edges)]


def test_beside_delta_stand_the_backward_sum_and_the_slope(mazur):
    bars, _curve, tangent, _point = shown(mazur, Stage(Step.BACKWARD, 0))["detail"]["data"]
    assert bars["x"] == pytest.approx([-0.055399425, 0.019049119, -0.036350306], abs=1e-9)
    (left, right), (low, high) = tangent["x"], tangent["y"]
    assert (high - low) / (right - left) == pytest.approx(0.241300709)


def test_each_factor_has_its_number_and_its_own_colour_on_its_piece_of_the_path():
    stage = shown(walking(Workspace.from_link("?data=xor")), CHAIN)
    badges = [each for each in stage["diagram"]["labels"] if each["badge"]]
    assert [(each["badge"], each["column"], each["where"]) for each in badges] == [
        *(("1", 2, 0), ("2", 2, "above"), ("3", 1, 0), ("4", 1, "above"), ("5", 0, 0))
    ]
    written = [(line["answer"], line["colour"]) for line in stage["lines"][:-1]]
    assert [(each["text"], each["colour"]) for each in badges] == written
    assert len({colour for _, colour in written}) == len(written)
    assert "chain rule" in stage["sentence"]
    assert "average of all 4" in stage["sentence"]


def test_a_users_names_stay_text_in_the_figure(mazur):
    step = current_step(mazur)
    step.problem = replace(step.problem, inputs=(Input("<b>"), Input("%{x}")))
    texts = [each["text"] for each in shown(mazur, ERROR)["diagram"]["labels"]]
    assert texts[-2:] == ["&lt;b&gt;", "&#37;{x}"]


def test_an_untrained_epoch_gets_one_slice_of_training_and_then_waits(monkeypatch):
    monkeypatch.setattr(content, "SLICE_SECONDS", 0)
    workspace = walking(Workspace.from_link("?data=circle&epoch=40&stage=3"))
    assert (walk_content(workspace)["training"], workspace.run.last_epoch) == (True, 2)
    workspace.run.seek(40)
    stage = walk_content(workspace)["stage"]
    assert (stage["position"], stage["step"]) == ("From epoch 40 · update 1 of 25", 3)


def test_a_blank_canvas_says_so():
    workspace = Workspace.from_link("")
    draw_on_blank(workspace, curve=False)
    assert "no points yet" in walk_content(walking(workspace))["message"]


def test_a_long_table_shows_the_rows_around_the_chosen_weight():
    workspace = walking(Workspace.from_link("?data=circle&hidden=32,32"))
    WALK_ACTIONS["walk-fold"](workspace, "weights")
    WALK_ACTIONS["walk-weight"](workspace, 1, 20, 4)
    table = walk_content(workspace)["stage"]["table"]
    assert "weight from layer 1, unit 5 to layer 2, unit 21" in [row[0] for row in table["rows"]]
    assert table["note"].startswith("Rows 501 to 1,000 of 1,185")
