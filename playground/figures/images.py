"""The figures of data whose rows are images: live ones for the player, and a still one."""

import numpy as np

from playground.data.coding import class_of
from playground.data.problem import Problem
from playground.figures import live
from playground.figures.style import DIVERGING, HIDDEN_AXIS, NEGATIVE, NEUTRAL, POSITIVE, Spec
from playground.nn.arrays import Array
from playground.nn.model import Model

STILL_ROWS = 8


def _filled(name: str, colour: str, opacity: float = 1.0) -> Spec:
    return {**live.line(name, width=0), "fillcolor": colour, "opacity": opacity}


def _in_pixels(shapes: list[Spec]) -> Spec:
    outlines = [live.line("frames", width=0.6, color=NEUTRAL), live.line("chosen", width=2.5)]
    labels = live.blank_trace("labels", "text", cliponaxis=False)
    axes = {"xaxis": HIDDEN_AXIS, "yaxis": HIDDEN_AXIS}
    return live.figure([labels], (0, 0, 0, 0), shapes=shapes + outlines, dragmode=False, **axes)


def image_network_figure() -> Spec:
    """Make the network's figure: the usual edges, and a bar for each unit's output."""
    edges = live.network_figure()["layout"]["shapes"]
    bars = [_filled("tracks", NEUTRAL, 0.2), _filled("above", POSITIVE), _filled("below", NEGATIVE)]
    return _in_pixels([_filled("beam", NEUTRAL, 0.13), *edges, *bars])


def digits_figure() -> Spec:
    """Make the figure in the surface's place: a bar for each output, and a frame for each digit."""
    bars = [_filled("tracks", NEUTRAL, 0.13), _filled("others", NEUTRAL, 0.8)]
    answer = [_filled("answer", POSITIVE), _filled("wrong", NEGATIVE)]
    return _in_pixels([*bars, *answer, live.line("mistakes", width=2, color=NEGATIVE)])


def sorted_images(problem: Problem, model: Model) -> Array:
    """Lay out test images in a column for each answer, with the mistakes first.

    The ink of a mistake is negative, and the gaps are NaN.
    """
    dataset, examples = problem.dataset, problem.judged
    side, pitch = dataset.image_side, dataset.image_side + 1
    answers = class_of(model.predict(examples.x), problem.output)
    signs = np.where(answers == dataset.targets[examples.rows, 0], 1, -1)
    order = np.argsort(signs, kind="stable")
    sheet = np.full((STILL_ROWS * pitch, len(dataset.classes) * pitch), np.nan)
    for answer in range(len(dataset.classes)):
        for row, index in enumerate(order[answers[order] == answer][:STILL_ROWS]):
            image = signs[index] * dataset.inputs[examples.rows[index]].reshape(side, side)
            sheet[row * pitch :, answer * pitch :][:side, :side] = image
    return sheet


def sorted_images_figure(problem: Problem, model: Model) -> Spec:
    """Draw `sorted_images`, with the mistakes in orange."""
    classes, side = problem.dataset.classes, problem.dataset.image_side
    sheet = {"type": "heatmap", "z": sorted_images(problem, model).astype(np.float32)}
    colours = {"zmin": -1, "zmax": 1, "colorscale": DIVERGING, "showscale": False}
    across = {
        "tickvals": [k * (side + 1) + (side - 1) / 2 for k in range(len(classes))],
        **{"ticktext": classes, "tickangle": 0, "showgrid": False, "constrain": "domain"},
        "title": {"text": "answer (mistakes are orange)", "standoff": 4},
    }
    down = {**HIDDEN_AXIS, "autorange": "reversed", "scaleanchor": "x", "constrain": "domain"}
    return {
        "data": [{**sheet, **colours, "hoverinfo": "skip"}],
        "layout": {"xaxis": across, "yaxis": down, "margin": {"l": 4, "r": 4, "t": 4, "b": 48}},
    }
