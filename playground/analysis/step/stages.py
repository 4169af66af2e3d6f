"""The delta rule's six steps, cut into stages that each fit a screen, and what each one says."""

from enum import IntEnum
from typing import NamedTuple

from playground.analysis.step.formulas import Formulas, Line
from playground.analysis.step.worked_step import WorkedStep
from playground.experiment.changes import Place
from playground.nn.model import Model


class Step(IntEnum):
    OUTPUT = 1
    ERROR = 2
    DIRECTION = 3
    AMOUNT = 4
    APPLY = 5
    REPEAT = 6


TITLES = {
    Step.OUTPUT: "Compute the output",
    Step.ERROR: "Measure the error",
    Step.DIRECTION: "Find the direction",
    Step.AMOUNT: "Find the amount",
    Step.APPLY: "Apply it",
    Step.REPEAT: "Repeat",
}
AMOUNTS = {
    "momentum": "Move against the gradient by η, and keep the share α of the last step.",
    "nesterov": "Add the gradient to the velocity v as momentum does, then look one step ahead.",
    "adam": "Adam divides the running mean of g by its typical size; t counts the updates.",
}


class Stage(NamedTuple):
    step: Step
    layer: int | None = None  # set if the stage works on one layer's units

    @property
    def is_about_a_weight(self) -> bool:
        return self.layer is None and Step.DIRECTION <= self.step <= Step.APPLY


GRADIENT = Stage(Step.DIRECTION)


class Working(NamedTuple):
    subject: str  # may hold a user's text
    sentence: str
    lines: list[Line]


def stages(model: Model) -> list[Stage]:
    """List the stages: forwards layer by layer, then back.

    With no gradient there is no way back.
    """
    layers = range(len(model.layers))
    forwards = [*(Stage(Step.OUTPUT, layer) for layer in layers), Stage(Step.ERROR)]
    if not model.can_learn:
        return forwards
    back = [Stage(Step.DIRECTION, layer) for layer in reversed(layers)]
    return [*forwards, *back, GRADIENT, Stage(Step.AMOUNT), Stage(Step.APPLY), Stage(Step.REPEAT)]


def working(formulas: Formulas, stage: Stage, place: Place) -> Working:
    """Write a stage's arithmetic for the weight at `place`, or for the unit that it leads into."""
    step, names = formulas.step, formulas.step.names
    unit, weight = names.unit(place.layer + 1, place.unit), names.weight(place)
    if stage.step is Step.OUTPUT:
        sentence = "Weigh the inputs, add the bias θ, and pass the sum through f."
        if place.layer == 0 and step.problem.input_scaling.changes_values:
            sentence += " The inputs are standardised."
        lines = formulas.output(place.layer, place.unit)
        return Working(unit, _with_h(sentence, lines), lines)
    if stage.step is Step.ERROR:
        mean = f" E is the mean over the batch of b = {len(step.x):,}." if len(step.x) > 1 else ""
        sentence = f"Compare each output ŷ with its target y.{mean}"
        if step.problem.target_scaling.changes_values:
            sentence += " The targets are standardised."
        return Working(step.before.loss.label.lower(), sentence, formulas.error())
    if stage == GRADIENT:
        lines = formulas.gradient(place) + formulas.check(place)
        return Working(weight, _gradient_sentence(step), lines)
    if stage.step is Step.DIRECTION:
        lines = formulas.delta(place.layer, place.unit)
        return Working(unit, _with_h(_delta_sentence(step, place.layer), lines), lines)
    if stage.step is Step.AMOUNT:
        lines = formulas.amount(place)
        plain_rule = "α" not in lines[-1].symbols
        rule = "The perceptron rule: only a wrong answer moves the weights."
        return Working(weight, rule if plain_rule else AMOUNTS[step.recipe.optimizer], lines)
    if stage.step is Step.APPLY:
        lines = formulas.apply(place) + formulas.effect()
        return Working(weight, _apply_sentence(step), lines)
    return _repeat(formulas)


def _with_h(sentence: str, lines: list[Line]) -> str:
    uses_h = any("H(" in line.symbols for line in lines)
    return sentence + (" H(net) is 1 if net > 0, else 0." if uses_h else "")


def _delta_sentence(step: WorkedStep, layer: int) -> str:
    if layer < len(step.nets) - 1:
        return "A hidden unit has no target. It collects δ from the units k that it feeds."
    if step.is_perceptron:
        return "A threshold has no slope, so the perceptron rule takes the error itself as δ."
    if step.before.loss.name == "cross-entropy":
        return "δ says which way the net input should move. With cross-entropy, f′ cancels out."
    return "δ says which way the net input should move: the error, times the slope of f."


def _gradient_sentence(step: WorkedStep) -> str:
    if step.is_perceptron:
        return "This error moves in jumps and has no gradient to estimate. −δ x stands in for one."
    return "g is the slope ∂E/∂w. Nudging the weight by ±h estimates it too, except at a kink."


def _apply_sentence(step: WorkedStep) -> str:
    moves = "Every weight and bias moves at once."
    if step.recipe.penalty == "l1":
        moves += " L1 then shrinks each weight."
    if step.is_perceptron:
        return f"{moves} The error changes only if a point changes sides."
    return f"{moves} If η is too large, the real change misses the prediction."


def _repeat(formulas: Formulas) -> Working:
    step, train = formulas.step, formulas.step.problem.train
    symbols = "mean of E_p over all training examples"
    lines = [
        Line(f"loss {when}", symbols, "", model.mean_loss(train.x, train.y))
        for when, model in (("before", step.before), ("after", step.after))
    ]
    if left := step.updates - step.done - 1:
        sentence = f"Go on with the new weights. Updates left in this epoch: {left:,}."
        return Working("the next batch", sentence, lines)
    sentence = f"Every example has had its turn, which completes epoch {step.epoch + 1:,}."
    return Working("the next epoch", sentence, lines)
