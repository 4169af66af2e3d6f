"""The space of one hidden layer, in which the examples and a grid of inputs move."""

import numpy as np

from playground.analysis.inside.hidden_space import Axes
from playground.data.dataset import padded_span
from playground.figures.inside import FRAMED, MARGINS
from playground.figures.live import blank_trace, figure, line
from playground.figures.style import NEUTRAL, PALE, Spec
from playground.nn.activations import Activation
from playground.nn.arrays import Array

TITLES = {
    "unit": ("output of its one unit", ""),
    "units": ("output of unit 1", "output of unit 2"),
    "output": ("weighted sum that the output takes", "another weighted sum"),
    "outputs": ("a weighted sum of the units", "another weighted sum"),
    "flat": ("a weighted sum of the units", "another weighted sum"),
}


def hidden_figure(axes: Axes, seen: Array, activation: Activation) -> Spec:
    """Make the figure, with axes that hold the places in `seen`, as (places, 2)."""
    if axes in ("unit", "units") and activation.is_bounded:
        seen = np.column_stack([activation.limits] * 2)
    across, up = (
        {**FRAMED, "title": {"text": title}, "range": padded_span(values, 0.12)}
        for title, values in zip(TITLES[axes], seen.T, strict=True)
    )
    if axes == "unit":
        up |= {"range": (-1, 1), "showticklabels": False, "ticks": ""}
    shapes = [{**line("grid", width=1, color=NEUTRAL), "opacity": 0.6}]
    traces = [blank_trace("axes", "markers")]  # an axis needs a trace to be drawn
    layout = {"xaxis": across, "yaxis": up, "plot_bgcolor": PALE, "dragmode": False}
    return figure(traces, MARGINS, shapes=shapes, **layout)
