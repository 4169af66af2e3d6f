"""The loss landscape as a contour map, with the path of training on it."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from playground.analysis.inside.landscape import Landscape
from playground.figures.style import CHANGE, MARGIN, NEUTRAL, Spec, plain
from playground.nn.arrays import Array

HEIGHTS = [[0.0, "#faf8ff"], [1.0, "#6b58a6"]]  # neither blue nor orange: a loss has no sign
DEEPEST = 1e-6  # losses below this share of the highest get one colour
LEVELS = 16


def landscape_figure(land: Landscape, epochs: Sequence[int], titles: Sequence[str]) -> go.Figure:
    """Draw the contour map.

    Both axes have one scale, so a round bowl looks round and a valley narrow.
    """
    path = {
        **{"name": "path", "x": land.path[:, 0], "y": land.path[:, 1], "customdata": epochs},
        "mode": "lines+markers",
        "line": {"color": CHANGE, "width": 2},
        "marker": {"size": 4},
        "hovertemplate": "epoch %{customdata:,}<br>(%{x:.4g}, %{y:.4g})<extra></extra>",
    }
    traces = [_heights(land), path]
    if land.bottom is not None:
        traces.append(_mark("least squares", land.bottom, "x", "#23272f", 13))
    if len(epochs) > 1:
        traces.append(_mark("start", land.path[0], "square", "white", 10))
    traces.append(_mark(f"epoch {epochs[-1]:,}", land.path[-1], "circle", CHANGE, 11))
    across, up = (
        {"title": {"text": plain(title)}, "range": [values[0], values[-1]], "constrain": "domain"}
        | {"showgrid": False, "zeroline": False}
        for title, values in zip(titles, (land.across, land.up), strict=True)
    )
    layout = {
        "xaxis": across,
        "yaxis": up | {"scaleanchor": "x"},
        "legend": {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 1, "yanchor": "bottom"},
        "margin": MARGIN,
    }
    return go.Figure(traces, layout)


def _heights(land: Landscape) -> Spec:
    """Choose the contours' heights.

    Each contour is a fixed multiple of the one below, which shows the floor and the walls.
    """
    logs = np.log10(np.maximum(land.losses, DEEPEST * (land.losses.max() or 1.0)))
    low, high = logs.min(), max(logs.max(), logs.min() + 0.01)
    step, ticks = (high - low) / LEVELS, np.linspace(low, high, 9)[1::2]
    labels = {"tickvals": ticks, "ticktext": [f"{10**tick:.3g}" for tick in ticks]}
    return {
        **{"type": "contour", "x": land.across, "y": land.up, "z": logs},
        **{"colorscale": HEIGHTS, "line": {"color": NEUTRAL, "width": 0.5}},
        "contours": {"start": low + step, "end": high - step / 2, "size": step},
        "colorbar": {"title": {"text": "loss"}, "thickness": 12, **labels},
        "customdata": land.losses,
        "hovertemplate": "loss %{customdata:.4g}<br>(%{x:.4g}, %{y:.4g})<extra></extra>",
    }


def _mark(name: str, at: Array, symbol: str, colour: str, size: int) -> Spec:
    rim = {"color": "#23272f" if colour == "white" else "white", "width": 1.5}
    marker = {"symbol": symbol, "color": colour, "size": size, "line": rim}
    place = {"x": [at[0]], "y": [at[1]], "hovertemplate": "(%{x:.4g}, %{y:.4g})"}
    return {"name": name, "mode": "markers", "marker": marker, **place}
