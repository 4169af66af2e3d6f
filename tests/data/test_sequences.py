"""The tasks on sequences: their answers, their presets, and what memory buys."""

import numpy as np
import pytest

from playground import Experiment, Settings, train
from playground.analysis.diagnosis.status import status
from playground.data.sequences import TASKS, SequenceProblem
from playground.experiment.view import View
from playground.workspace.workspace import Workspace


def last_status(run):
    return status(run, run.last_epoch, run.snapshot().model.parameters).text


def test_parity_and_echo_have_the_answers_worked_by_hand():
    bits = np.array([[1.0, 0, 1, 1, 0]])
    assert TASKS["parity"].answer(bits, 2).tolist() == [[1, 1, 0, 1, 1]]
    assert TASKS["echo"].answer(bits, 2).tolist() == [[0, 0, 1, 0, 1]]


def test_the_waves_target_is_its_next_value():
    examples = Experiment(Settings(task="wave")).problem().train
    np.testing.assert_allclose(examples.y[:, 1:-1], examples.x[:, 2:], atol=1e-12)


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.slow
def test_the_preset_learns_on_at_least_18_of_20_seeds(task):
    assert sum(train(Settings(task=task, seed=seed)).solved for seed in range(1, 21)) >= 18


@pytest.mark.parametrize("task", ["parity", "echo"])
def test_without_memory_the_steps_that_need_it_stay_at_chance(task):
    run = train(Settings(task=task, length=6, memory=False, leak=0.3))
    assert run.accuracy == 0.5
    assert run.metrics().test_score == pytest.approx(0.5, abs=0.05)
    assert "Switch Memory on" in last_status(run)


def test_parity_learned_on_six_steps_holds_for_thirty():
    bits = np.random.default_rng(0).integers(0, 2, (5, 30))
    answers = train(Settings(task="parity")).predict(bits) > 0.5
    assert (answers == bits.cumsum(axis=1) % 2).all()


def test_an_exploding_gradient_ends_as_any_divergence_does():
    run = train(Settings(task="wave", activation="linear", length=30, eta=3))
    assert run.stop_reason == "diverged"
    assert np.isfinite(run.losses).all()
    assert last_status(run).startswith("Diverged")


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("?task=parity&length=31", "length must be a whole number from 2 to 30"),
        ("?task=echo&length=4&delay=4", "delay must be less than length"),
        ("?task=parity&hidden=4,4", "hidden must be one number"),
        ("?task=wave&loss=cross-entropy", "output must be linear or tanh"),
        ("?task=parity&leak=0", "leak must be a number from 0.01 to 1"),
    ],
)
def test_a_setting_that_does_not_suit_a_task_is_named(link, cause):
    with pytest.raises(ValueError, match=cause):
        Experiment.from_link(link)


@pytest.mark.parametrize(
    ("text", "cause"), [("1 0 2", "0s and 1s, not '2'"), ("1" * 65, "up to 64")]
)
def test_a_bad_typed_sequence_is_refused_and_the_last_one_stays(text, cause):
    workspace = Workspace(Experiment(Settings(task="parity")), View(sequence="101"))
    with pytest.raises(ValueError, match=cause):
        workspace.open(workspace.experiment, workspace.view.but(sequence=text))
    assert workspace.view.sequence == "101"


@pytest.mark.parametrize(
    ("text", "steps"),
    [("0,1 −0,2; 1", [0.1, -0.2, 1]), ("0,1,0,2", [0, 1, 0, 2]), ("0, 1, 0.5", [0, 1, 0.5])],
)
def test_a_comma_in_a_wave_is_a_decimal_mark_only_if_spaces_part_the_steps(text, steps):
    problem = SequenceProblem.of("wave", length=6, delay=2, output="linear", seed=1)
    assert problem.typed(text).tolist() == steps
