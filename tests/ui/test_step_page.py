import pytest
from streamlit.testing.v1 import AppTest

from playground.analysis.step.stages import GRADIENT, TITLES, Stage, Step
from playground.hosts.server.visit import Visit

FOLDS = ("step-batch", "step-weights", "step-probe")


def page():
    from playground.ui.step.page import step_page  # noqa: PLC0415 (AppTest runs this source alone)

    step_page()


def opened(link):
    app = AppTest.from_function(page, default_timeout=60)
    app.session_state.visit = Visit(link)
    return app.run()


def shown(app):
    assert not app.exception
    return "".join(element.proto.body for element in app.get("html"))


@pytest.mark.parametrize(
    "link",
    [
        "?data=three-spirals&hidden=32,32,32,32,32,32,32,32&batch=full&optimizer=adam",
        "?data=sine&hidden=3&epoch=2&penalty=l1",
        "?data=and&hidden=none&output=step&batch=1&alpha=0",
    ],
)
def test_each_step_can_be_shown_with_everything_unfolded(link):
    app = opened(link)
    for stage in (
        Stage(Step.ERROR),
        Stage(Step.DIRECTION, 0),
        GRADIENT,
        *map(Stage, list(Step)[3:]),
    ):
        app.session_state["step-walk"].go(stage)
        for fold in FOLDS:
            app.session_state[fold] = stage.step is Step.REPEAT
        assert f"{TITLES[stage.step]}:" in shown(app.run())
    assert len(app.dataframe) == len(FOLDS)


def test_hidden_thresholds_say_why_the_walk_ends_early():
    app = opened("?data=xor&activation=step")
    assert "No gradient" in app.info[0].value
    assert [button.disabled for button in app.button if button.label[0].isdigit()] == [
        *(False, False, True, True, True, True)
    ]


def test_hiding_the_answers_hides_the_folds_that_hold_them():
    app = opened("?data=xor")
    app.session_state["step-walk"].hiding = True
    for fold in FOLDS:
        app.session_state[fold] = True
    assert "?" in shown(app.run())
    assert not app.dataframe
