"""What each lesson says will happen, on its own experiment; what it says in general, on 20 seeds.

The numbers here are the ones in the lessons' words. Change the two together.
"""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from playground import Run, train
from playground.analysis.inside.gradients import gradient_by_steps_back
from playground.experiment.links import read_link
from playground.lessons.lesson import course
from playground.nn.model import split
from playground.workspace.examples import EXAMPLES

CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
SEEDS = range(1, 21)


def link(lesson, step):
    return read_link(course()[lesson].steps[step - 1].link)


def experiment(lesson, step, **changed):
    given = link(lesson, step).experiment
    return replace(given, settings=given.settings.but(**changed))


trained = cache(train)


def run(lesson, step, **changed):
    return trained(experiment(lesson, step, **changed))


def runs(lesson, step, **changed):
    return [run(lesson, step, seed=seed, **changed) for seed in SEEDS]


def starts(lesson, step):
    return [Run(experiment(lesson, step, seed=seed)) for seed in SEEDS]


def outputs(lesson, step, typed=None):
    """On the four corners, before any training, with some weights typed by the student."""
    return Run(experiment(lesson, step).changed(0, **typed or {})).predict(CORNERS)[:, 0].tolist()


def solved(some):
    return sum(each.solved for each in some)


def first_solved(each):
    return np.flatnonzero(each.history[:, 5])[0]


def loss(each):
    return each.losses[-1]


def weights(each, epoch=None):
    return np.concatenate([layer.weights.ravel() for layer in each.layers(epoch)])


def gradient(each):
    model, examples = each.snapshot(0).model, each.problem.train
    return split(model.gradient(examples.x, examples.y), model.shapes)


# One neuron


def test_the_first_unit_computes_and():
    assert outputs("one-neuron", 1) == [0, 0, 0, 1]


@pytest.mark.parametrize("bias", [-0.99, -0.5, -0.01])
def test_any_bias_between_minus_one_and_zero_makes_it_or(bias):
    assert outputs("one-neuron", 2) == [0, 0, 0, 1]
    assert outputs("one-neuron", 2, {"b1.1": bias}) == [0, 1, 1, 1]


def test_the_logistic_unit_gives_the_outputs_quoted():
    assert outputs("one-neuron", 3)[1:] == approx([0.12, 0.12, 0.88], abs=0.005)


# A line learns AND


def test_the_perceptron_learns_and_from_any_start():
    assert run("and", 1).last_epoch > 5  # there is something to watch
    assert solved(runs("and", 1)) == 20


def test_nand_ends_with_negative_weights_a_positive_bias_and_a_line_of_its_own():
    learned = runs("and", 2)
    assert solved(learned) == 20
    assert all((weights(each) < 0).all() and each.layers()[0][1] > 0 for each in learned)
    assert len({tuple(weights(each)) for each in learned}) == 20


def test_the_loss_falls_and_the_weights_grow_after_all_four_are_right():
    each = run("and", 3)
    right = first_solved(each)
    assert right < each.last_epoch / 10
    assert loss(each) < each.losses[right] / 10
    assert (weights(each) > weights(each, right)).all()


# No line learns XOR


def test_the_perceptron_never_gets_more_than_three_points_of_xor():
    assert max(each.history[:, 2].max() for each in runs("no-line", 1)) == 0.75


@pytest.mark.parametrize("step", [2, 3])
def test_a_logistic_unit_answers_a_half_with_or_without_linear_layers(step):
    for each in runs("no-line", step):
        assert loss(each) == approx(0.125, abs=1e-4)
        assert each.predict(CORNERS) == approx(0.5, abs=0.02)


def test_the_lone_units_weights_shrink_to_nothing():
    assert weights(run("no-line", 2)) == approx(0, abs=0.01)


def test_the_same_layers_learn_xor_with_tanh():
    assert run("no-line", 3, activation="tanh").solved


# XOR by hand


def test_the_hidden_units_are_or_and_and_and_only_11_is_wrong():
    w, b = run("xor-by-hand", 1).layers()[0]
    assert (CORNERS @ w.T + b > 0).T.tolist() == [[0, 1, 1, 1], [0, 0, 0, 1]]
    assert outputs("xor-by-hand", 1) == [0, 1, 1, 1]


@pytest.mark.parametrize(("weight", "for_11"), [(-0.09, 1), (-0.11, 0), (-0.2, 0), (-5, 0)])
def test_any_weight_below_minus_a_tenth_switches_11_off(weight, for_11):
    assert outputs("xor-by-hand", 2, {"w2.1.2": weight}) == [0, 1, 1, for_11]


def test_xor_by_hand_is_right_but_cannot_learn():
    assert outputs("xor-by-hand", 3) == [0, 1, 1, 0]
    assert run("xor-by-hand", 3).stop_reason == "no-gradient"


# Backpropagation finds it


def test_the_loss_creeps_from_near_an_eighth_and_then_drops():
    losses = run("backpropagation", 1).losses
    assert losses[0] == approx(0.125, abs=0.01)
    assert losses[30] > 0.11
    assert losses[-1] < 0.001


def test_the_trained_network_opens_solved():
    assert run("backpropagation", 2).metrics(link("backpropagation", 2).view.epoch).solved


def test_nearly_every_start_solves_xor_and_they_disagree_in_the_middle():
    learned = [each for each in runs("backpropagation", 3) if each.solved]
    middles = [each.predict([[0.5, 0.5]]).item() for each in learned]
    assert len(learned) >= 19
    assert min(middles) < 0.2 < 0.8 < max(middles)


# One update in numbers


def test_every_step_is_mazurs_example():
    assert {experiment("one-update", n) for n in (1, 2, 3, 4)} == {EXAMPLES["mazur"].experiment}


def test_the_forward_pass_gives_the_numbers_quoted():
    each, x = run("one-update", 1), np.array([0.05, 0.10])
    w, b = each.layers(0)[0]
    assert 1 / (1 + np.exp(-(w @ x + b))) == approx([0.593, 0.597], abs=5e-4)
    assert each.predict([x], 0)[0] == approx([0.751, 0.773], abs=5e-4)
    assert each.losses[0] == approx(0.298, abs=5e-4)


def test_the_deltas_are_the_numbers_quoted():
    hidden, output = gradient(run("one-update", 2))  # a bias's gradient is −δ
    assert -output.biases == approx([-0.138, 0.038], abs=5e-4)
    assert -hidden.biases[0] == approx(-0.009, abs=5e-4)


def test_one_update_gives_the_numbers_quoted_and_hundreds_finish_the_job():
    each = run("one-update", 3)
    assert each.layers(1)[1].weights[0, 0] == approx(0.359, abs=5e-4)
    assert each.losses[1] == approx(0.280, abs=5e-4)
    assert 100 < each.last_epoch < 1000
    assert loss(each) < 0.001


# η too small, right and too large


def test_a_small_eta_always_helps_but_leaves_over_half_the_loss():
    for each in runs("learning-rate", 1):
        assert (np.diff(each.losses) < 0).all()
        assert loss(each) > each.losses[0] / 2


def test_a_good_eta_needs_ten_epochs_and_eta_one_a_single_step():
    assert run("learning-rate", 2).losses[10] == approx(0.011, abs=0.001)
    best = loss(run("learning-rate", 2))
    assert [each.losses[1] for each in runs("learning-rate", 2, eta=1)] == approx([best] * 20)


def test_the_line_swings_ever_wider_above_two_and_ever_less_below():
    assert run("learning-rate", 3).stop_reason == "diverged"
    for wild, tame in zip(runs("learning-rate", 3), runs("learning-rate", 3, eta=1.9), strict=True):
        assert (np.diff(wild.losses) > 0).all()
        assert (np.diff(tame.losses[:50]) < 0).all()
        for each in (wild, tame):
            moves = np.diff([weights(each, epoch).item() for epoch in range(6)])
            assert (moves[1:] * moves[:-1] < 0).all()


# Momentum


def test_momentum_stops_over_four_times_sooner():
    assert 200 < run("momentum", 1).last_epoch < 1000
    for plain, rolling in zip(runs("momentum", 1), runs("momentum", 2), strict=True):
        assert rolling.stop_reason == "tolerance"
        assert 4 * rolling.last_epoch < plain.last_epoch


def test_too_much_momentum_overshoots_again_and_again():
    best = loss(run("learning-rate", 2))

    def is_away(each):
        """For each epoch: is more than a fiftieth of the way to the best line left?"""
        return np.array(each.losses) - best > (each.losses[0] - best) / 50

    for heavy, usual in zip(runs("momentum", 3), runs("momentum", 3, alpha=0.9), strict=True):
        assert np.count_nonzero(np.diff(is_away(heavy))) > 6
        assert np.flatnonzero(is_away(usual))[-1] < np.flatnonzero(is_away(heavy))[-1] / 3


# Batch size and noise


def jitter(each, last=30):
    return np.std(each.losses[-last:])


def test_the_full_batch_falls_in_every_epoch():
    assert len(run("batch-size", 1).problem.train) == 50
    for each in runs("batch-size", 1):
        assert (np.diff(each.losses) < 0).all()
        assert loss(each) == approx(0.103, abs=5e-4)


def test_a_batch_of_one_gets_there_in_an_epoch_and_never_rests():
    first, second, *_ = run("batch-size", 2).losses
    assert second - 0.103 < (first - 0.103) / 4
    for each in runs("batch-size", 2):
        assert jitter(each) > 0.003


def test_a_batch_of_ten_is_quick_and_much_calmer():
    for ten, one in zip(runs("batch-size", 3), runs("batch-size", 2), strict=True):
        assert ten.losses[6] < 0.11
        assert jitter(ten) < jitter(one) / 10


# Decay and when to stop


def test_decay_calms_the_jitter_and_ends_as_low_as_the_full_batch():
    for each in runs("decay", 1):
        assert each.losses[-10:] == approx([0.103] * 10, abs=5e-4)


def test_early_decay_freezes_xor_and_late_decay_does_not():
    assert loss(run("decay", 2)) > 0.08
    for early, late in zip(runs("decay", 2), runs("decay", 3), strict=True):
        assert loss(early) > 10 * loss(late)
        assert jitter(early) < 1e-4
        assert loss(late) < 0.01


def test_patience_stops_before_epoch_100_at_the_best_line():
    each = run("decay", 4)
    assert (each.stop_reason, each.last_epoch < 100) == ("plateau", True)
    assert loss(each) == approx(0.103, abs=5e-4)


# Bad starts and local minima


def test_nothing_moves_from_all_zeros():
    assert set(run("bad-starts", 1).losses) == {0.125}
    assert not weights(run("bad-starts", 1)).any()


def test_the_stuck_start_stays_unsure_of_two_points():
    for each in (run("bad-starts", 2), run("bad-starts", 2, epochs=5000)):
        misses = np.sort(abs(each.predict(CORNERS)[:, 0] - [0, 1, 1, 0]))
        assert misses == approx([0, 0, 0.5, 0.5], abs=0.05)


def test_two_units_stick_about_half_the_time_and_eight_hardly_ever():
    assert 7 <= solved(runs("bad-starts", 2)) <= 13
    assert solved(runs("bad-starts", 3)) >= 19


# More units fit any curve


def explained(each):
    """R² on the training points, whose targets have a variance of 1."""
    return 1 - 2 * loss(each)


def test_one_unit_misses_most_of_the_wave():
    assert max(map(explained, runs("more-units", 1))) < 0.5


def test_three_units_fit_the_wave_but_not_from_every_start():
    assert explained(run("more-units", 2)) > 0.95
    assert min(map(explained, runs("more-units", 2))) < 0.7


def test_twelve_units_fit_the_wave_from_nearly_every_start():
    assert solved(runs("more-units", 3)) >= 19
    assert loss(run("more-units", 3)) < loss(run("more-units", 2))


def test_the_same_units_fit_a_jump_except_right_beside_it():
    each = run("more-units", 4)
    assert each.solved
    assert each.predict([[-5], [-2], [0], [2], [5]])[:, 0] == approx([0, 0, 0, 1, 1], abs=0.1)
    assert abs(weights(each)).max() > 2 * abs(weights(each, 0)).max()


# Deeper is slower


def test_three_layers_take_over_twice_as_long_as_one():
    for one, three in zip(runs("deeper", 1), runs("deeper", 2), strict=True):
        assert 24 <= one.last_epoch <= 72
        assert three.last_epoch > 2 * one.last_epoch


def first_against_last(each):
    first, *_, last = (np.sqrt(np.mean(layer.weights**2)) for layer in gradient(each))
    return first / last


def test_six_logistic_layers_learn_nothing_as_their_gradient_vanishes():
    assert first_against_last(run("deeper", 3)) < 0.01
    assert np.median([first_against_last(each) for each in starts("deeper", 3)]) < 0.01
    assert [loss(each) for each in runs("deeper", 3)] == approx([0.69] * 20, abs=0.005)


def test_six_tanh_layers_keep_their_gradient_and_learn():
    assert 0.3 < np.median([first_against_last(each) for each in starts("deeper", 4)]) < 3
    assert run("deeper", 4).metrics(0).score < 0.6  # there is something to rescue
    assert max(each.last_epoch for each in runs("deeper", 4)) <= 48


# Choosing features


def test_a_line_guesses_on_the_circle_and_the_squares_solve_it():
    assert max(each.metrics().test_score for each in runs("features", 1)) < 0.65
    assert solved(runs("features", 2)) == 20
    across, up = weights(run("features", 2))
    assert 0.5 < across / up < 2


def test_the_product_is_the_one_feature_that_solves_the_quadrants():
    assert not run("features", 3).solved
    assert not any(run("features", 3, features=f).solved for f in ("x1", "x2", "x1sq", "x2sq"))
    assert solved(runs("features", 3, features="x1x2")) == 20


# Overfitting and penalties


def test_the_test_loss_falls_and_then_climbs_as_the_training_loss_vanishes():
    problem = run("overfitting", 1).problem
    assert (len(problem.train), len(problem.test)) == (40, 360)
    for each in runs("overfitting", 1):
        assert loss(each) < 0.03
        assert each.metrics().test_loss > 3 * each.history[:, 1].min()


@pytest.mark.parametrize("step", [2, 3])
def test_a_penalty_raises_the_training_loss_and_more_than_halves_the_test_loss(step):
    for free, held in zip(runs("overfitting", 1), runs("overfitting", step), strict=True):
        assert loss(held) > loss(free)
        assert held.metrics().test_loss < free.metrics().test_loss / 2


def test_too_strong_a_penalty_leaves_a_guess():
    each = run("overfitting", 2, strength=1)
    assert weights(each) == approx(0, abs=0.01)
    assert each.metrics().test_score == approx(0.5, abs=0.05)


def test_l1_sets_most_weights_to_zero_and_l2_none():
    assert all(np.mean(weights(each) == 0) > 0.7 for each in runs("overfitting", 3))
    assert weights(run("overfitting", 2)).all()


def gap(each):
    return abs(each.metrics().test_loss - loss(each))


def test_with_more_points_the_two_losses_stay_close():
    assert len(run("overfitting", 4).problem.train) == 320
    assert gap(run("overfitting", 4)) < 0.05
    for few, many in zip(runs("overfitting", 1), runs("overfitting", 4), strict=True):
        assert gap(many) < gap(few) / 10


# Why a network needs memory


def test_without_memory_parity_stays_at_exactly_a_half():
    for each in (*runs("memory", 1), run("memory", 1, hidden="32")):
        assert set(each.history[:, 2]) == {0.5}


def test_with_memory_the_loss_stays_level_and_then_drops():
    assert run("memory", 2).losses[10] > 0.6
    assert run("memory", 2).stop_reason == "tolerance"
    assert solved(runs("memory", 2)) >= 18


def test_a_network_trained_on_6_bits_gets_all_20_right():
    given, view = link("memory", 3)
    bits = np.array([int(bit) for bit in view.sequence])
    answers = run("memory", 3).predict([bits], view.epoch)[0] > 0.5
    assert (given.settings.length, len(bits)) == (6, 20)
    assert answers.tolist() == (bits.cumsum() % 2 == 1).tolist()


# Why long delays are hard


def reaching(each, steps_back):
    sizes = gradient_by_steps_back(each.snapshot(0).model, each.problem.train)
    return sizes[steps_back] / sizes[0]


def test_a_delay_of_one_takes_a_few_epochs_and_a_delay_of_four_longer():
    for short, long in zip(runs("long-delays", 1), runs("long-delays", 2), strict=True):
        assert first_solved(short) <= 6
        assert first_solved(long) > first_solved(short)


def test_the_gradient_tends_to_shrink_with_each_step_back():
    assert reaching(run("long-delays", 2), 4) < 1
    four, eight = (np.median([reaching(e, n) for e in starts("long-delays", 2)]) for n in (4, 8))
    assert eight < four < 0.7


def test_under_a_hundredth_reaches_four_steps_back_through_logistic_units():
    for each in runs("long-delays", 3):
        assert reaching(each, 4) < 0.01
        assert each.metrics().test_score < 0.6


def test_a_delay_of_eight_stays_close_to_guessing():
    assert run("long-delays", 4).metrics().test_score < 0.65
    assert solved(runs("long-delays", 4)) == 0
