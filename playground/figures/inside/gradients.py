"""Each layer's gradient over the epochs, and a recurrent network's over its steps."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
from plotly.colors import sample_colorscale

from playground.analysis.inside.gradients import running_median
from playground.figures.style import CHANGE, LEGEND_ON_TOP, MARGIN, NEUTRAL, POSITIVE, Spec
from playground.nn.arrays import Array

DEPTHS = ["#a64fd6", NEUTRAL, CHANGE]  # from the first layer to the output
DASHES = ("solid", "dash", "dot")
LEAST_DECADES = 4  # so that layers which are much alike also look it
SMOOTHED_FROM = 60  # points; with so many, the layers' zigzags would hide one another


def gradient_figure(epochs: Sequence[int], sizes: Array) -> go.Figure:
    """Draw each layer's gradient size.

    `sizes` is (epochs, layers). A logarithmic axis has no 0, so that leaves a gap.
    """
    layers = sizes.shape[1]
    names = [*(f"hidden layer {n}" for n in range(1, layers)), "output layer"]
    colours = sample_colorscale(DEPTHS, np.linspace(1, 0, layers)[::-1].tolist())
    is_smoothed = len(epochs) >= SMOOTHED_FROM
    traces: list[Spec] = []
    for n, name in enumerate(names):
        exact = sizes[:, n].tolist()
        curve = {"name": name, "legendgroup": name, "x": list(epochs), "cliponaxis": False}
        curve |= {"mode": "lines" if len(epochs) > 1 else "markers", "marker": {"size": 11}}
        if is_smoothed:
            faint = {"line": {"color": colours[n], "width": 1}, "opacity": 0.3, "y": exact}
            traces.append(curve | faint | {"showlegend": False, "hoverinfo": "skip"})
        bold = {
            "y": running_median(sizes[:, n]).tolist() if is_smoothed else exact,
            "line": {"color": colours[n], "width": 2.5, "dash": DASHES[n % len(DASHES)]},
        }
        traces.append(curve | bold | {"customdata": exact, "hovertemplate": "%{customdata:.2e}"})
    logs = np.log10(sizes[sizes > 0]) if sizes.any() else np.zeros(1)
    top = logs.max() + 0.3
    size_axis = {"title": {"text": "size of the gradient"}, "type": "log", "exponentformat": "e"}
    layout = {
        "xaxis": {"title": {"text": "epoch"}, "range": [0, max(epochs[-1], 5)]},
        "yaxis": size_axis | {"range": [min(logs.min() - 0.3, top - LEAST_DECADES), top]},
        "legend": LEGEND_ON_TOP,
        "showlegend": True,
        "hovermode": "x unified",
        "margin": MARGIN,
    }
    figure = go.Figure(traces, layout)
    return figure.update_yaxes(dtick=1) if top - logs.min() < 10 else figure


def through_time_figure(now: Array, at_first: Array, epoch: int) -> go.Figure:
    traces = [go.Scatter(y=at_first, name="epoch 0", line={"color": NEUTRAL, "dash": "dot"})]
    if epoch:
        traces.append(go.Scatter(y=now, name=f"epoch {epoch}", line={"color": POSITIVE}))
    layout = {
        "xaxis": {"title": {"text": "steps back from the last"}, "dtick": 1},
        "yaxis": {"title": {"text": "size of δ"}, "type": "log", "exponentformat": "e"},
        "showlegend": True,
        "margin": {"t": 10},
    }
    return go.Figure(traces, layout).update_traces(mode="lines+markers")
