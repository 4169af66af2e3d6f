from dataclasses import replace

import pytest

from playground.analysis.step.stages import Stage, Step
from playground.data.coding import Input
from playground.experiment.view import View
from playground.figures.step.details import unit_figure
from playground.figures.step.network import Diagram
from playground.workspace.examples import EXAMPLES
from playground.workspace.walkthrough import Walkthrough
from playground.workspace.workspace import Workspace


@pytest.fixture
def mazur():
    walk = Walkthrough()
    return walk.follow(Workspace(EXAMPLES["mazur"].experiment, View())), walk


@pytest.mark.parametrize(
    ("stage", "number"),
    [
        (Stage(Step.OUTPUT, 0), "0.593269992"),
        (Stage(Step.OUTPUT, 1), "0.75136507"),
        (Stage(Step.DIRECTION, 1), "0.138498562"),
        (Stage(Step.APPLY), "0.149780716"),
    ],
)
def test_the_network_shows_a_number_only_once_it_is_revealed(mazur, stage, number):
    step, walk = mazur
    assert (number in Diagram(step, walk, True).figure().to_json()) == (stage == walk.stage)
    walk.go(stage)
    assert number not in Diagram(step, walk, False).figure().to_json()
    assert number in Diagram(step, walk, True).figure().to_json()


def test_a_unit_is_drawn_with_its_point_and_its_slope(mazur):
    *_, tangent, point = unit_figure(mazur[0], 0, 1, 0).data
    assert (point.x[0], point.y[0]) == pytest.approx((1.105905967, 0.75136507))
    rise, run = tangent.y[1] - tangent.y[0], tangent.x[1] - tangent.x[0]
    assert rise / run == pytest.approx(0.186815602)


def test_a_users_names_stay_text(mazur):
    step, walk = mazur
    step.problem = replace(step.problem, inputs=(Input("<b>"), Input("%{x}")))
    for figure in (Diagram(step, walk, True).figure(), unit_figure(step, 0, 0, 0)):
        drawn = str(figure.to_dict()["data"]) + str(figure.layout.annotations)
        assert "&lt;b&gt;" in drawn
        assert "<b>" not in drawn
        assert "%{x}" not in drawn
