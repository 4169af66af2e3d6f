"""What is going wrong with a run, and one thing to try.

The history shows *that* something is wrong, and is cheap to read. Only then are the units looked
at, to find out *why*.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from playground.analysis.advice import (
    after_overshooting,
    go_back_and_try,
    if_shown,
    smaller_eta,
    try_these,
)
from playground.analysis.history import LOSS, SOLVED, TEST_LOSS
from playground.analysis.linearity import beyond_a_line
from playground.analysis.symptoms import REVIEW, Symptoms
from playground.experiment.run import Run
from playground.experiment.shown import ALL_CONTROLS
from playground.nn.activations import STEP, Activation
from playground.nn.arrays import Array

Sentences: TypeAlias = tuple[str, ...]

STOP_RULES = ("epochs", "tolerance", "patience")

SWING_EPOCHS = 30  # a run is given this long to settle
SWING = 0.1  # an oscillating loss moves by this share of itself in a typical epoch
FLAT_SLOPE = 0.01  # a saturated unit has less than this share of its steepest slope
FLAT_WEIGHT = 0.1
NOISY = 0.1  # from here on, the noise alone may keep a run from being solved
TINY_ETA = 0.001


class Diagnosis(NamedTuple):
    name: str
    text: str

    @property
    def tone(self) -> str:
        return "info" if self.name == "noise" else "warning"


# Each run's latest review that found nothing wrong, which spares the frames up to the next.
_ALL_WELL: WeakKeyDictionary[Run, tuple[int, int]] = WeakKeyDictionary()


def diagnose(
    run: Run, epoch: int, parameters: Array, controls: tuple[str, ...] = ALL_CONTROLS
) -> Diagnosis | None:
    """The first fault that fits this frame. Nothing that comes after the frame is looked at."""
    first = _last_change(run, epoch)
    review = epoch - (epoch - first) % REVIEW
    if review == first or _ALL_WELL.get(run) == (first, review):
        return None
    history = run.history[first : review + 1]
    if not _is_solved(history):
        seen = Symptoms(run, epoch, parameters, history, controls)
        for name, check in CHECKS.items():
            if sentences := check(seen):
                return Diagnosis(name, " ".join(filter(None, sentences)))
        if seen.has_stalled or seen.settings.init == "zeros":
            return None  # this verdict rests on the parameters, so holds for this frame alone
    _ALL_WELL[run] = first, review
    return None


def _last_change(run: Run, epoch: int) -> int:
    for change in reversed(run.experiment.changes):
        if change.epoch <= epoch and change.name not in STOP_RULES:
            return change.epoch
    return 0


def _is_solved(history: Array) -> bool:
    """Solved of late, which forgives the odd bad epoch."""
    return bool(history[-2 * REVIEW :, SOLVED].mean() >= 0.25)


# The checks. Each returns its sentences, the fault and then the advice, or else None.


def _linear(seen: Symptoms) -> Sentences | None:
    wiring, problem = seen.run.wiring, seen.problem
    has_hidden = len(wiring.sizes) > 2
    if has_hidden and wiring.activation.name != "linear":
        return None
    # Noise upsets a perceptron for ever. Other linear models settle on the best line despite it.
    judged = problem if wiring.output is STEP else seen.without_noise
    if problem.train.x.ndim > 2 or not beyond_a_line(judged):
        return None
    is_bent = any(unit.feature not in (None, "x1", "x2") for unit in problem.inputs)
    line = "line in these features" if is_bent else "straight line"
    fault = f"no {line} {'splits the classes' if problem.classifies else 'fits the points'}"
    if has_hidden:
        cure = try_these(seen, activation="tanh")
        return f"Linear units add up to a linear model, and {fault}.", cure
    if wiring.output is STEP:
        cure = try_these(seen, features="more input features", noise=_less_noise(seen))
        return f"The perceptron cannot settle: {fault}.", cure
    cure = try_these(seen, hidden="a hidden layer", features="more features")
    return f"This model is linear, and {fault}.", cure


def _identical(seen: Symptoms) -> Sentences | None:
    if seen.settings.init != "zeros":
        return None
    advice = if_shown(seen, "init", "Set Starting weights to Glorot.")
    if any(out.shape[1] > 1 and np.ptp(out, axis=1).max() < 1e-9 for out in seen.hidden):
        return "A layer's units are identical: from zero weights, they all learn alike.", advice
    if seen.hidden and not (seen.parameters * seen.model.is_weight).any():
        return "Every weight is still 0, so no gradient gets through.", advice
    return None


def _flattened(seen: Symptoms) -> Sentences | None:
    if not (seen.is_penalised and seen.has_stalled):
        return None
    if all(np.abs(layer.weights).max() > FLAT_WEIGHT for layer in seen.model.layers):
        return None  # one flat layer would be enough to let nothing through
    weaker = min(seen.settings.strength / 10, 0.001)
    restart = if_shown(seen, "restart", ", then Restart")
    cure = try_these(seen, strength=f"a strength of {weaker:.1g}{restart}")
    return (
        f"The {seen.settings.penalty.upper()} penalty has flattened the weights to almost 0.",
        cure,
    )


def _dead(seen: Symptoms) -> Sentences | None:
    if seen.run.wiring.activation.name != "relu" or not seen.has_stalled:
        return None
    for layer, outputs in enumerate(seen.hidden, start=1):
        dead, units = int((outputs.max(axis=0) <= 0).sum()), outputs.shape[1]
        if 2 * dead >= units:
            which = f"{dead} of {units} in hidden layer {layer}"
            restart = if_shown(seen, "restart", "Restart with a smaller η")
            cure = try_these(seen, activation="Leaky ReLU", eta=restart)
            cure = cure or go_back_and_try("a smaller η", seen.controls)
            return f"Dead ReLUs: {which} are always 0, so cannot learn.", cure
    return None


def _oscillating(seen: Symptoms) -> Sentences | None:
    if seen.age < SWING_EPOCHS or seen.run.wiring.output is STEP:
        return None
    losses = seen.recent[:, LOSS]
    steps = np.diff(losses)
    if steps.min() > 0 and losses[-1] > 2 * max(losses[0], seen.first_loss):
        fault = "growing"
    elif np.mean(steps > 0) > 0.25 and np.median(np.abs(steps)) > SWING * np.median(losses):
        fault = "oscillating"
    else:
        return None
    is_high = losses.mean() > 0.6 * seen.first_loss and not seen.fits_training
    if not (is_high or seen.is_stuck):  # a loss may be bumpy on its way down
        return None
    eta = f"η = {smaller_eta(seen.eta)}"
    if "timeline" in seen.controls:
        cure = if_shown(seen, "eta", f"Rewind to before it began, and try {eta}.")
    else:
        cure = go_back_and_try(eta, seen.controls)
    return f"The loss is {fault}: the updates overshoot.", cure


def _is_flat(f: Activation, outputs: Array) -> bool:
    """Whether nearly all of these outputs lie where f has next to no slope."""
    if f.name not in ("tanh", "logistic"):
        return False
    steepest = f.slope(f.apply(np.zeros(1)))
    return bool(np.mean(f.slope(outputs) < FLAT_SLOPE * steepest) >= 0.9)


def _saturated(seen: Symptoms) -> Sentences | None:
    if not seen.has_stalled:
        return None
    model = seen.model
    flat = [
        f"Hidden layer {layer}"
        for layer, outputs in enumerate(seen.hidden, start=1)
        if _is_flat(model.activation, outputs)
    ]
    # Cross-entropy cancels the output's slope, so a flat output does it no harm.
    if model.loss.name != "cross-entropy" and _is_flat(
        model.output, model.predict(seen.problem.train.x)
    ):
        flat.append("The output")
    if not flat:
        return None
    cure = after_overshooting(seen, "a smaller η")
    return f"{flat[0]} is saturated: f is flat there, so little gradient passes.", cure


def _overfitting(seen: Symptoms) -> Sentences | None:
    if seen.age < SWING_EPOCHS or not len(seen.problem.test):
        return None
    train, test = seen.history[-2 * REVIEW :, [LOSS, TEST_LOSS]].mean(axis=0)
    if test <= 1.5 * train:
        return None
    by_review = seen.history[1:, [LOSS, TEST_LOSS]].reshape(-1, REVIEW, 2)
    trains, tests = by_review.mean(axis=1).T
    best = tests.argmin()
    test_has_risen = test > 1.15 * tests[best]
    train_has_fallen = train < trains[best] and train < 1.25 * trains.min()
    if not (test_has_risen and train_has_fallen):
        return None
    penalty = (
        {"strength": "a stronger penalty"} if seen.is_penalised else {"penalty": "an L2 penalty"}
    )
    cure = try_these(seen, **penalty, train_share="more training points")
    return "Overfitting: the training loss has fallen while the test loss has risen.", cure


def _noise(seen: Symptoms) -> Sentences | None:
    if not (seen.has_stalled and seen.has_found_the_rule):
        return None
    return ("The loss has levelled off: the pattern is learned, and what is left is mostly noise.",)


def _stuck(seen: Symptoms) -> Sentences | None:
    if not seen.is_stuck:
        return None
    return "Stuck: the loss is hardly falling.", *_way_out(seen)


def _way_out(seen: Symptoms) -> Sentences:
    settings, wiring = seen.settings, seen.run.wiring
    if settings.task != "none" and not settings.memory:
        cure = if_shown(seen, "memory", "Switch Memory on.")
        return "With no memory, each answer rests on one input alone.", cure
    if settings.eta < TINY_ETA:
        return (try_these(seen, eta="a larger η"),)
    if not seen.problem.classifies:
        low, high = wiring.output.apply(np.array([-np.inf, np.inf]))
        if not low <= seen.problem.train.y.min() <= seen.problem.train.y.max() <= high:
            cure = try_these(seen, output="a linear one")
            return "The output unit cannot reach every target.", cure
    if seen.recent[:, LOSS].min() > 2 * seen.first_loss:
        cure = after_overshooting(seen, f"η = {smaller_eta(seen.eta)}")
        return "It is far above where it began.", cure
    if seen.is_penalised:
        return (try_these(seen, strength="a weaker penalty", noise=_less_noise(seen)),)
    if wiring.activation.name == "logistic" and len(wiring.sizes) > 4:
        return "The gradient fades through each logistic layer.", try_these(seen, activation="tanh")
    if seen.eta < TINY_ETA and settings.decay != "late":  # late decay has had its chance
        return "η has decayed too soon.", try_these(seen, decay="late decay, or none")
    if len(wiring.sizes) == 2:
        return (try_these(seen, eta="another η", noise=_less_noise(seen)),)
    if settings.noise >= NOISY:
        cure = try_these(seen, noise="less of it", units="more hidden units")
        return "The noise may allow no better.", cure
    return (try_these(seen, new_weights="New weights", units="more hidden units"),)


def _less_noise(seen: Symptoms) -> str:
    return "less noise" if seen.settings.noise >= NOISY else ""


# Causes come before the symptoms that they would explain.
CHECKS: dict[str, Callable[[Symptoms], Sentences | None]] = {
    "linear": _linear,
    "identical": _identical,
    "flattened": _flattened,
    "dead": _dead,
    "oscillating": _oscillating,
    "overfitting": _overfitting,
    "noise": _noise,
    "saturated": _saturated,
    "stuck": _stuck,
}
