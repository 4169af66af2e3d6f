"""A grid over the inputs, and the same grid and examples as a hidden layer sees them."""

import numpy as np
import plotly.graph_objects as go

from playground.analysis.inside.hidden_space import HiddenSpace, hidden_space
from playground.data.dataset import padded_span
from playground.data.problem import Problem
from playground.experiment.running.scheduler import Scheduler
from playground.figures.plane import MOST_POINTS, Plane
from playground.figures.style import CHANGE, MARGIN, NEUTRAL, Spec
from playground.nn.arrays import Array
from playground.nn.model import Model

LINES, STEPS = 13, 61
TITLES = {
    "unit": ("unit 1", ""),
    "units": ("unit 1", "unit 2"),
    "output": ("along the output's weights", "main direction of the rest"),
    "main": ("first main direction", "second main direction"),
}


def seen_by(
    problem: Problem, model: Model, plane: Plane, layer: int, scheduler: Scheduler
) -> HiddenSpace:
    """Return the plane's grid and the points that it draws, in the space of a hidden layer."""
    grid = _grid(plane)
    coded = problem.encode(plane.rows(grid[..., 0], grid[..., 1])).reshape(*grid.shape[:2], -1)
    x = problem.train.x[:MOST_POINTS]
    return hidden_space(model, layer, x, coded, classify=problem.classifies, scheduler=scheduler)


def input_figure(problem: Problem, plane: Plane) -> go.Figure:
    grid = [] if plane.is_curve else [_lines(_grid(plane))]
    layout = {**plane.still_layout(), "showlegend": False, "margin": MARGIN}
    figure = go.Figure([*grid, plane.points(problem.train)], layout)
    return figure.update_xaxes(zeroline=False).update_yaxes(zeroline=False)


def hidden_figure(problem: Problem, plane: Plane, space: HiddenSpace) -> go.Figure:
    points = plane.points(problem.train) | {"x": space.points[:, 0], "y": space.points[:, 1]}
    everything = np.vstack([space.points, *space.grid])
    spans = [padded_span(values) for values in everything.T]
    across, up = (
        {"title": {"text": title}, "range": span, "showgrid": False, "zeroline": False}
        | {"showline": True, "mirror": True, "ticks": "outside"}
        for title, span in zip(TITLES[space.axes], spans, strict=True)
    )
    if space.axes == "unit":
        up |= {"showticklabels": False, "ticks": ""}
    boundary = [] if space.boundary is None else [_boundary(space.boundary, np.array(spans))]
    layout = {"xaxis": across, "yaxis": up, "showlegend": False, "margin": MARGIN}
    return go.Figure([_lines(space.grid), *boundary, points], layout)


def _grid(plane: Plane) -> Array:
    """Make lines over the plane, as (lines, steps, 2). With one input there is one line."""
    across, up = plane.spans
    if len(plane.axes) == 1:
        return np.linspace((across[0], 0.0), (across[1], 0.0), LINES * STEPS)[None]
    rows = np.meshgrid(np.linspace(*across, STEPS), np.linspace(*up, LINES))
    columns = np.meshgrid(np.linspace(*across, LINES), np.linspace(*up, STEPS), indexing="ij")
    return np.concatenate([np.stack(rows, axis=-1), np.stack(columns, axis=-1)])


def _lines(grid: Array) -> Spec:
    """Make one trace for all the lines: a NaN after each lifts the pen."""
    x, y = np.pad(grid, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2).T
    style = {"mode": "lines", "line": {"color": NEUTRAL, "width": 1}, "opacity": 0.55}
    return {"name": "grid", "x": x, "y": y, "hoverinfo": "skip", **style}


def _boundary(line: Array, spans: Array) -> Spec:
    """Draw the boundary from its point nearest the figure's middle, out of the figure each way."""
    normal, offset = np.split(line / np.linalg.norm(line[:2]), [2])
    middle = spans.mean(axis=1)
    nearest = middle - (normal @ middle + offset) * normal
    along = np.array([-normal[1], normal[0]]) * np.ptp(spans, axis=1).sum()
    x, y = np.column_stack([nearest - along, nearest + along])
    style = {"mode": "lines", "line": {"color": CHANGE, "width": 2.5}}
    return {"name": "boundary", "x": x, "y": y, "hoverinfo": "skip", **style}
