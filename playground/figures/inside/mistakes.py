"""The confusion matrix, and the residuals."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from playground.analysis.inside.mistakes import Residuals
from playground.figures.plane import MOST_POINTS
from playground.figures.style import (
    CLASS_GLYPHS,
    MARGIN,
    NEGATIVE,
    NEUTRAL,
    POSITIVE,
    plain,
    short,
)

LONGEST_NAME = 14
WRONG_TO_RIGHT = [
    [0.0, "rgba(166,79,214,0.7)"],
    [0.5, "rgba(138,144,156,0.08)"],
    [1.0, "rgba(0,158,115,0.6)"],
]


def confusion_figure(counts: NDArray[np.intp], classes: Sequence[str]) -> go.Figure:
    """Draw the confusion matrix.

    A cell is shaded by its share of its row, so that a rare class counts like a common one.
    """
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    signs = 2 * np.eye(len(classes)) - 1
    shading = {"z": signs * np.sqrt(shares), "zmin": -1, "zmax": 1, "colorscale": WRONG_TO_RIGHT}
    cells = {"type": "heatmap", "xgap": 2, "ygap": 2, "showscale": False, "hoverinfo": "skip"}
    truths, answers = np.indices(counts.shape).reshape(2, -1).tolist()
    numbers = {
        **{"mode": "text", "x": answers, "y": truths, "text": [f"{n:,}" for n in counts.flat]},
        "textfont": {"size": 20 if len(classes) <= 5 else 12},
        "hovertext": [
            f"{plain(classes[i])}, taken for {plain(classes[j])}"
            for i, j in zip(truths, answers, strict=True)
        ],
        "hoverinfo": "text",
    }
    names = [f"{CLASS_GLYPHS[k]} {short(name, LONGEST_NAME)}" for k, name in enumerate(classes)]
    axis = {"tickvals": list(range(len(classes))), "ticktext": names, "fixedrange": True}
    axis |= {"showgrid": False, "zeroline": False}
    span = [-0.5, len(classes) - 0.5]
    layout = {
        "xaxis": axis | {"title": {"text": "the network's answer"}, "range": span},
        "yaxis": axis | {"title": {"text": "true class"}, "range": span[::-1]},
    }
    return go.Figure([cells | shading, numbers], {**layout, "showlegend": False, "margin": MARGIN})


def residual_figure(found: Residuals, reach: float) -> go.Figure:
    """Draw the residuals.

    `reach` is the largest error to leave room for, so that two figures can share a scale.
    """
    answers, errors = found.answers[:MOST_POINTS], found.errors[:MOST_POINTS]
    signs = {"color": np.where(errors < 0, NEGATIVE, POSITIVE).tolist(), "size": 6, "opacity": 0.8}
    points = {
        **{"mode": "markers", "x": answers, "y": errors, "marker": signs},
        "hovertemplate": "ŷ = %{x:.4g}<br>y − ŷ = %{y:.4g}<extra></extra>",
    }
    limit = 1.1 * reach or 1.0
    layout = {
        "xaxis": {"title": {"text": "the network's answer ŷ"}, "zeroline": False},
        "yaxis": {"title": {"text": "residual y − ŷ"}, "range": [-limit, limit]}
        | {"zeroline": True, "zerolinecolor": NEUTRAL},
    }
    return go.Figure([points], {**layout, "margin": MARGIN})
