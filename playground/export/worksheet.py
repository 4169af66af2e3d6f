"""One update as a worksheet to print: what is given, the questions, then the answers apart."""

from collections.abc import Iterable, Iterator
from html import escape

import numpy as np

from playground.analysis.step.formulas import Formulas, Line
from playground.analysis.step.notation import NumberFormatter, as_html
from playground.analysis.step.stages import (
    CHAIN,
    GRADIENT,
    Step,
    Working,
    describe_mask,
    stages,
    working,
)
from playground.analysis.step.worked_step import WorkedStep
from playground.experiment.changes import Place, places
from playground.export.sketch import sketch
from playground.nn.optimisers import BETA2, EPSILON
from playground.workspace.walkthrough import Walkthrough

MOST_WEIGHTS = 20  # of a larger network, only the chosen units and weight are asked about
STYLE = """
@page { margin: 15mm; }
body { font: 11pt/1.4 sans-serif; max-width: 48em; margin: 2em auto; }
table { border-collapse: collapse; width: 100%; }
th, td { border-bottom: 1px solid #bbb; padding: 0.4em; text-align: left; vertical-align: top; }
th { font-weight: normal; width: 32%; }
tr { break-inside: avoid; }
h2, h3 { break-after: avoid; }
#questions td { line-height: 2.4; }
#answers { break-before: page; margin-top: 6em; }
"""


def worksheet(step: WorkedStep, walk: Walkthrough) -> str:
    """Write a whole HTML page, which needs no other file."""
    formulas = Formulas(step, walk.example, NumberFormatter(walk.digits, terms=64))
    weights, units = _asked(step, walk)
    parts: dict[Step, list[Working]] = {}
    for stage in stages(step.before):
        if stage.step is Step.REPEAT:
            continue
        about = [unit for unit in units if unit.layer == stage.layer] or units[:1]
        if stage.is_about_a_weight:
            about = [walk.weight] if stage == CHAIN else weights
        for place in about:
            parts.setdefault(stage.step, []).append(working(formulas, stage, place))
    given = [*_example(formulas), *_network(formulas, units)]
    if GRADIENT in stages(step.before):
        given += _training(formulas, weights)
    drawing = sketch(step, walk.example) if _is_small(step) else ""
    title = f"Backpropagation by hand: from epoch {step.epoch}, update {step.done + 1}"
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        f"<style>{STYLE}</style><h1>{title}</h1><p>Name: {'_' * 40}</p>"
        f"<h2>Given</h2>{drawing}{_table((name, as_html(text)) for name, text in given)}"
        f'<section id="questions"><h2>Questions</h2>{_sections(parts, None)}</section>'
        '<section id="answers"><h2>Answers</h2>'
        f"{_sections(parts, formulas.formatter)}</section></html>"
    )


def _is_small(step: WorkedStep) -> bool:
    return len(step.before.parameters) <= MOST_WEIGHTS


def _asked(step: WorkedStep, walk: Walkthrough) -> tuple[list[Place], list[Place]]:
    """Return the weights and the units that there are questions about."""
    if _is_small(step):
        every = places(step.before)
        return every, [place for place in every if place.source is None]
    chosen = walk.units | {walk.weight.layer: walk.weight.unit}
    return [walk.weight], [Place(layer, chosen.get(layer, 0)) for layer in range(len(step.nets))]


def _list(formatter: NumberFormatter, values: Iterable[float], blank: int | None = None) -> str:
    return ", ".join(
        "?" if i == blank else formatter.number(value) for i, value in enumerate(values)
    )


def _example(formulas: Formulas) -> Iterator[tuple[str, str]]:
    step, formatter = formulas.step, formulas.formatter
    yield "Units in each layer, from the inputs", ", ".join(map(str, step.before.sizes))
    yield "Inputs x, as the network sees them", _list(formatter, step.x[formulas.example])
    yield "Targets y, as the network sees them", _list(formatter, step.y[formulas.example])
    if step.masks:
        yield "Dropout", f"The mask is {describe_mask(formulas)}. The next layer's x_i is sent_i."
    for layer, mask in enumerate(step.masks, 1):
        yield f"Mask of layer {layer}", _list(formatter, mask[formulas.example])


def _network(formulas: Formulas, units: list[Place]) -> Iterator[tuple[str, str]]:
    """List the weights of the units asked about.

    Of a large network, also what the other units do.
    """
    step, formatter, p = formulas.step, formulas.formatter, formulas.example
    names, layers = step.names, step.before.layers
    for layer, unit, _ in units:
        name, (w, biases) = names.unit(layer + 1, unit), layers[layer]
        yield (
            f"Into {name}",
            f"w = {_list(formatter, w[unit])}; θ = {formatter.number(biases[unit])}",
        )
        if _is_small(step):
            continue
        if layer + 1 < len(layers):
            yield f"Out of {name}", f"w = {_list(formatter, layers[layer + 1].weights[:, unit])}"
        outputs = "Outputs after dropout" if layer < len(step.masks) else "Outputs"
        known = {"Net inputs": step.nets, outputs: step.sent[1:], "δ": step.deltas}
        for what, values in known.items():
            if len(biases) > 1:
                yield f"{what} in layer {layer + 1}", _list(formatter, values[layer][p], blank=unit)


def _training(formulas: Formulas, weights: list[Place]) -> Iterator[tuple[str, str]]:
    """List the rates, and what each weight gets from other examples and from earlier updates."""
    step, formatter, recipe = formulas.step, formulas.formatter, formulas.step.recipe
    rates = {"η": recipe.eta, "α": recipe.alpha}
    if recipe.penalty != "none":
        rates["strength"] = recipe.strength
    memory = {"v_last" if recipe.optimizer == "nesterov" else "last step": step.memory.velocity}
    counts = f"; batch size b = {len(step.x)}"
    if recipe.optimizer == "adam":
        rates |= {"β₂": BETA2, "ε": EPSILON}
        memory = {"m_last": step.memory.velocity, "v_last": step.memory.squares}
        counts += f"; t = {step.memory_after.updates}"
    yield "Training", _facts(formatter, rates) + counts
    if not step.memory.updates:
        yield "Earlier updates", f"none, so {' = '.join(memory)} = 0"
    for place in weights:
        at = place.position(step.before)
        facts = {name: values[at] for name, values in memory.items() if step.memory.updates}
        if len(step.x) > 1:
            others = np.delete(step.shares(place), formulas.example)
            facts["the other examples' Σ g_p"] = others.sum()
        if facts:
            yield f"For the {step.names.weight(place)}", _facts(formatter, facts)


def _facts(formatter: NumberFormatter, facts: dict[str, float]) -> str:
    return "; ".join(f"{name} = {formatter.number(value)}" for name, value in facts.items())


def _sections(parts: dict[Step, list[Working]], formatter: NumberFormatter | None) -> str:
    """Write the sections. With no formatter, the answers are left blank."""
    return "".join(
        f"<h3>{step.value}. {step.label}</h3>"
        + _table(
            (
                each.subject,
                "<br>".join(_line(line, formatter) for line in each.lines if line.by_hand),
            )
            for each in workings
        )
        for step, workings in parts.items()
    )


def _line(line: Line, formatter: NumberFormatter | None) -> str:
    if formatter is None:
        return as_html(f"{line.name} = {line.symbols} =")
    numbers = line.numbers or line.symbols
    return f"{as_html(f'{line.name} = {numbers}')} = <b>{formatter.number(line.value)}</b>"


def _table(rows: Iterable[tuple[str, str]]) -> str:
    """Write an HTML table. Each row is a heading in plain text, and a cell in HTML."""
    cells = (f"<tr><th>{escape(name)}</th><td>{cell}</td></tr>" for name, cell in rows)
    return f"<table>{''.join(cells)}</table>"
