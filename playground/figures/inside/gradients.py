"""Each layer's gradient, now and over the epochs, and a recurrent network's over its steps."""

from collections.abc import Sequence
from math import ceil, floor

import numpy as np

from playground.figures.inside import MARGINS
from playground.figures.live import blank_trace, figure, line
from playground.figures.style import NEUTRAL, Spec
from playground.nn.arrays import Array

DEPTHS = ((166, 79, 214), (110, 130, 170), (0, 158, 115))  # from the first layer to the output
LEAST_DECADES, MOST_DECADES = 4, 12  # so that layers which are much alike also look it


def depth_colours(count: int) -> list[str]:
    """Give a colour to each layer or step, from the first to the last."""
    places = np.linspace(2, 0, count)[::-1]
    channels = np.transpose([np.interp(places, range(3), each) for each in np.transpose(DEPTHS)])
    return [f"#{bytes(colour.round().astype(int).tolist()).hex()}" for colour in channels]


def layers_figure(names: Sequence[str], sizes: Array, last_epoch: int, *, smoothed: bool) -> Spec:
    """Make the figure of a bar for each layer, above its curve. `sizes` is (epochs, layers)."""
    labels = names if len(names) <= 6 else [name.removeprefix("layer ") for name in names]
    bars = {"tickvals": list(range(1, len(names) + 1)), "ticktext": labels, "tickangle": 0}
    curves = [
        {**line(name, "above", yref="y2", width=2, color=colour), "xref": "x2"}
        for name, colour in zip(names, depth_colours(len(names)), strict=True)
    ]
    epochs = {"range": [0, max(last_epoch, 5)], "showline": True, "showgrid": False}
    return figure(
        [blank_trace("bars", "markers"), blank_trace("curves", "lines", xaxis="x2", yaxis="y2")],
        MARGINS,
        shapes=curves,
        xaxis=_bar_axis(len(names)) | bars,
        yaxis=_size_axis(sizes, "size now", 5) | {"domain": [0.47, 1]},
        xaxis2={**epochs, "title": {"text": "epoch"}, "anchor": "y2"},
        yaxis2=_size_axis(sizes, "trend" if smoothed else "so far", 3)
        | {"domain": [0, 0.36], "anchor": "x2"},
        dragmode=False,
    )


def steps_figure(sizes: Array) -> Spec:
    """Make the figure of a bar for each step, behind the sizes at epoch 0."""
    steps = sizes.shape[1]
    at_first = {"x": list(range(1, steps + 1)), "y": sizes[0].tolist(), "showlegend": True}
    style = {"line": {"color": NEUTRAL, "dash": "dot"}, "marker": {"size": 6, "color": NEUTRAL}}
    title = {"text": "time step"}
    return figure(
        [blank_trace("at epoch 0", "lines+markers", **at_first, **style)],
        MARGINS,
        shapes=[],
        xaxis=_bar_axis(steps) | {"title": title, "dtick": ceil(steps / 12)},
        yaxis=_size_axis(sizes, "size of δ", 8),
        showlegend=True,
        legend={"x": 0, "y": 1, "itemclick": False, "itemdoubleclick": False},
        dragmode=False,
    )


def _bar_axis(count: int) -> Spec:
    spare = max(3 - count, 0) / 2  # one or two bars are no wider than three would be
    return {"range": [0.4 - spare, count + 0.6 + spare], "showline": True, "showgrid": False}


def _size_axis(sizes: Array, title: str, ticks: int) -> Spec:
    """Make a logarithmic axis that holds the sizes, with room above for a bar's number."""
    logs = np.log10(sizes[sizes > 0]) if sizes.any() else np.zeros(1)
    at_first = np.log10(sizes[0].max() or sizes.max() or 1.0)
    top = min(logs.max(), at_first + MOST_DECADES / 2)  # a run that diverges goes off the top
    decades = min(max(top - floor(logs.min() - 0.2), LEAST_DECADES), MOST_DECADES)
    return {
        **{"type": "log", "range": [float(top - decades), float(top + decades / 7)]},
        **{"dtick": ceil(decades / ticks), "exponentformat": "e", "title": {"text": title}},
    }
