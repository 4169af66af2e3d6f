"""What the player's lesson card is told, and what its buttons do."""

import pytest

from playground.experiment.view import View
from playground.lessons.lesson import course
from playground.player.lesson_card import open_card
from playground.workspace.actions import ACTIONS
from playground.workspace.lessons import open_step
from playground.workspace.workspace import Workspace

LAST = list(course())[-1]


@pytest.mark.parametrize(
    ("lesson", "number", "before", "following"),
    [
        ("one-neuron", 1, None, "step"),
        ("momentum", 1, "lesson", "step"),
        ("momentum", 3, "step", "lesson"),
        (LAST, len(course()[LAST].steps), "step", None),
    ],
)
def test_back_and_next_follow_the_course(lesson, number, before, following):
    card = open_card(View(lesson=lesson, lesson_step=number))
    assert (card["back"], card["next"]) == (before, following)


def test_a_step_past_the_end_is_an_error_on_the_card():
    assert "from 1 to 3" in open_card(View(lesson="momentum", lesson_step=9))["error"]


def test_leaving_twice_keeps_the_task_that_came_back():
    workspace = Workspace.from_link("?goal=units:4&title=Task")
    open_step(workspace, "momentum")
    for _ in range(2):
        ACTIONS["lesson-leave"](workspace)
    assert (workspace.view.title, workspace.view.lesson) == ("Task", "")
