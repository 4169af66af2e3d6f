"""The small figures beside a stage's formulas."""

import numpy as np
import plotly.graph_objects as go

from playground.analysis.step.notation import Names, NumberFormatter
from playground.analysis.step.worked_step import WorkedStep
from playground.experiment.changes import Place
from playground.figures.plane import Plane
from playground.figures.step.network import PALE, chip
from playground.figures.style import (
    CHANGE,
    HIDDEN_AXIS,
    INK,
    NEGATIVE,
    NEUTRAL,
    POSITIVE,
    TEST,
    Spec,
    short,
)
from playground.nn.activations import SOFTMAX
from playground.nn.arrays import Array

FORMATTER = NumberFormatter(3)
MOST_INPUTS = 4
MOST_BARS = 100
CLICK_GRID = 41
HEAVY = 20_000_000  # examples × weights, past which the curves over η get fewer points
LAYOUT = {"showlegend": False, "margin": {"l": 10, "r": 10, "t": 24, "b": 10, "pad": 0}}


def _colour(value: float) -> str:
    return POSITIVE if value >= 0 else NEGATIVE


def _axis(title: str) -> Spec:
    return {"title": {"text": title, "standoff": 4}, "fixedrange": True, "exponentformat": "e"}


def unit_figure(step: WorkedStep, example: int, layer: int, unit: int) -> go.Figure:
    """Draw inputs, weights and their sum, then f with the present point and its slope."""
    f = step.before.output if layer == len(step.nets) - 1 else step.before.activation
    nets, outputs = step.nets[layer][example], step.outputs[layer + 1][example]
    net, out = nets[unit], outputs[unit]
    reach = max(4.0, 1.3 * abs(net))
    varied = np.tile(nets, (201, 1))  # the other units hold still, which matters to softmax
    varied[:, unit] = np.linspace(-reach, reach, 201)
    slope = out * (1 - out) if f is SOFTMAX else f.slope(outputs)[unit]
    run = np.array([-0.3, 0.3]) * reach
    curve = [
        {"x": varied[:, unit], "y": f.apply(varied)[:, unit], "line": {"color": NEUTRAL}},
        {"x": net + run, "y": out + slope * run, "line": {"color": CHANGE, "dash": "dot"}},
        {"x": [net], "y": [out], "mode": "markers", "marker": {"size": 11, "color": CHANGE}},
    ]
    on_right = {"xaxis": "x2", "yaxis": "y2", "mode": "lines", "hoverinfo": "skip"}
    wires, labels = _inputs(step, example, layer, unit)
    reading = f"f = {FORMATTER.number(out)}, f′ = {FORMATTER.number(slope)}"
    labels.append(chip(1, 1, reading, xref="paper", yref="paper", yanchor="bottom"))
    axes = {
        "xaxis": {**HIDDEN_AXIS, "domain": [0, 0.54], "range": [0, 1.04]},
        "yaxis": {**HIDDEN_AXIS, "range": [1, 0]},
        "xaxis2": {**_axis(f"net {FORMATTER.number(net)}"), "domain": [0.62, 1], "anchor": "y2"},
        "yaxis2": {"anchor": "x2", "fixedrange": True},
    }
    traces = [*wires, *(on_right | trace for trace in curve)]
    return go.Figure(traces, {**LAYOUT, **axes, "annotations": labels})


def _inputs(step: WorkedStep, example: int, layer: int, unit: int) -> tuple[list[Spec], list[Spec]]:
    """Pick the inputs to draw: of many, those that add most to the sum."""
    weights, biases = step.before.layers[layer]
    x, w, names = (
        step.outputs[layer][example],
        weights[unit],
        Names(step.problem, step.before.sizes),
    )
    shown = sorted(np.argsort(-np.abs(w * x))[: MOST_INPUTS - (len(x) > MOST_INPUTS)].tolist())
    called = [f"unit {i + 1}:" if layer else f"{short(names.unit(0, i), 5)} =" for i in shown]
    rows = [
        (f"{name} {FORMATTER.number(x[i])}", "×", w[i])
        for name, i in zip(called, shown, strict=True)
    ]
    if len(shown) < len(x):
        rows.append((f"{len(x) - len(shown)} more", "+", np.delete(w * x, shown).sum()))
    rows.append(("bias θ", "+", biases[unit]))
    wires: list[Spec] = []
    labels = []
    for row, (name, sign, value) in enumerate(rows):
        y, line = (row + 0.5) / len(rows), {"color": _colour(value), "width": 2}
        wires.append({"x": [0.1, 0.76, 0.92], "y": [y, y, 0.5], "mode": "lines", "line": line})
        labels += [
            chip(0, y, name, xanchor="left"),
            chip(0.64, y, f"{sign} {FORMATTER.number(value)}"),
        ]
    marker = {"size": 26, "color": PALE, "line": {"color": CHANGE, "width": 2}}
    sigma = {"mode": "markers+text", "text": "Σ", "textfont": {"color": INK["light"]}}
    wires.append({"x": [0.92], "y": [0.5], "marker": marker, **sigma})
    return [wire | {"hoverinfo": "skip"} for wire in wires], labels


def average_figure(values: Array, example: int, symbol: str) -> go.Figure:
    """Draw a bar for each example, or a histogram of many, and a line at their mean."""
    mean = float(values.mean())
    line = {"line_dash": "dash", "line_color": TEST}
    title = {"text": f"Each example's {symbol}, and their mean {FORMATTER.number(mean)} (dashed)"}
    layout = {**LAYOUT, "title": title | {"font": {"size": 13}}}
    if len(values) > MOST_BARS:
        bars = go.Histogram(x=values, nbinsx=40, marker_color=NEUTRAL)
        axes = {"xaxis": _axis(symbol), "yaxis": _axis("examples")}
        return go.Figure(bars, layout | axes).add_vline(mean, **line)
    colours = [CHANGE if p == example else NEUTRAL for p in range(len(values))]
    bars = go.Bar(x=np.arange(len(values)) + 1, y=values, marker_color=colours)
    axes = {"xaxis": _axis("example") | {"dtick": -(-len(values) // 10)}, "yaxis": _axis(symbol)}
    return go.Figure(bars, layout | axes).add_hline(mean, **line)


def amount_figure(step: WorkedStep, place: Place) -> go.Figure:
    """Draw the step, split into this gradient's plain push and what the optimiser's memory adds."""
    at = place.position(step.before)
    push, whole = -step.recipe.eta * step.used_gradient[at], step.amount[at]
    rest = "Adam's part" if step.recipe.optimizer == "adam" else "momentum"
    values = [push, whole - push, whole]
    bars = go.Bar(x=["−η g", rest, "whole step"], y=values, marker_color=[*map(_colour, values)])
    return go.Figure(bars, {**LAYOUT, "xaxis": {"fixedrange": True}, "yaxis": _axis("change")})


def effect_figure(step: WorkedStep) -> go.Figure:
    """Draw the predicted and the real change in error, for η up to four times its size."""
    points = 9 if len(step.x) * len(step.gradient) > HEAVY else 33
    etas = np.linspace(0, 4 * step.recipe.eta, points)
    predicted, real = np.array([step.effect(eta) for eta in etas]).T
    curves = [go.Scatter(x=etas, y=real, name="real", mode="lines", line_color=CHANGE)]
    if not step.is_perceptron:
        dashed = {"color": TEST, "dash": "dash"}
        curves.append(go.Scatter(x=etas, y=predicted, name="predicted", mode="lines", line=dashed))
    legend = {"showlegend": True, "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"}}
    axes = {"xaxis": _axis("η (dotted: the one in use)"), "yaxis": _axis("change in E")}
    figure = go.Figure(curves, LAYOUT | legend | axes)
    return figure.add_vline(step.recipe.eta, line_dash="dot", line_color=NEUTRAL)


def ring(plane: Plane, inputs: Array, target: float) -> Spec:
    """Draw a ring around one input on the surface.

    `target` is its height if the figure is a curve.
    """
    x, y, *_ = *inputs[list(plane.axes)], target if plane.is_curve else 0.0
    marker = {"symbol": "circle-open", "size": 28, "color": CHANGE, "line": {"width": 3}}
    return {"x": [x], "y": [y], "mode": "markers", "marker": marker, "hoverinfo": "skip"}


def click_grid(plane: Plane) -> Spec:
    """Make unseen markers all over the surface, since only a marker can report a click."""
    x, y = np.meshgrid(*(np.linspace(low, high, CLICK_GRID) for low, high in plane.spans))
    unseen = {"marker": {"color": "rgba(0,0,0,0)"}, "hoverinfo": "none"}
    return {"x": x.ravel(), "y": y.ravel(), "mode": "markers", **unseen}
