"""A replay's card asks only for what its viewer can do."""

import pytest

from playground.export.replay import lesson_parts
from playground.export.replay_words import followable
from playground.lessons.lesson import course


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Press Play. Then set η to 1, press Restart, and press Step once.", "Press Play."),
        ("Press Play, then New weights and Play again.", "Press Play."),
        ("Press Play, then try New weights a few times.", "Press Play."),
        ("Watch the ball, and lower η to 0.1. Is it slower?", "Watch the ball."),
        ("Add a hidden layer.", ""),
        ("Now click an edge.", ""),
    ],
)
def test_an_instruction_to_change_something_is_cut(written, shown):
    assert followable(written) == shown


@pytest.mark.parametrize(
    "written",
    [
        "Press Play, and watch the curve. Then switch on Test points.",
        "Press Step once. Open Curve to see the line.",
        "Lower loss is better. Change in the loss is slow here.",
        "Momentum can speed up and change the path.",
        "Open circles are test points. Compare them.",
        "Type I errors are false alarms. Pick one, and press on.",
        "Try to guess where it ends.",
        "What happens if we set η to 3?",
    ],
)
def test_other_words_stay(written):
    assert followable(written) == written


def test_no_replay_of_the_course_names_a_control_that_it_lacks():
    lacking = "New weights", "Edit weights", "Next →", " set ", "Type ", "lick", "Switch the"
    for lesson in course().values():
        for step, part in zip(lesson.steps, lesson_parts(lesson), strict=True):
            assert not [words for words in lacking if words in part.card["watch"]], step.watch
            assert part.card["question"] == step.question
