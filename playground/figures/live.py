"""The three live figures: layout, points and styles. The player gives each named shape its path.

They are plain data, not `go.Figure`s, whose checks would slow down every change of a control.
"""

from playground.data.problem import Problem
from playground.figures.plane import Plane
from playground.figures.style import (
    CHANGE,
    HIDDEN_AXIS,
    INK,
    NEGATIVE,
    NEUTRAL,
    POSITIVE,
    TEST,
    Spec,
)


def line(name: str, layer: str = "below", yref: str = "y", **style: object) -> Spec:
    """Make a moving line. One with no colour is drawn in the theme's ink."""
    return {"type": "path", "name": name, "layer": layer, "yref": yref, "line": style}


def blank_trace(name: str, mode: str, **style: object) -> Spec:
    return {"type": "scatter", "name": name, "mode": mode, "x": [], "y": [], **style}


def figure(traces: list[Spec], margins: tuple[int, int, int, int], **layout: object) -> Spec:
    """Make a live figure.

    Margins (left, right, top, bottom) are fixed, so that the player can place the pointer.
    """
    margin = {**dict(zip("lrtb", margins, strict=True)), "autoexpand": False}
    shared = {"margin": margin, "showlegend": False, "hovermode": False}
    return {"data": traces, "layout": {**shared, **layout}}


def network_figure() -> Spec:
    """Make the network's figure.

    An edge is a filled strip as wide as its weight, so one shape holds all those of a sign.
    The flow is the dots that travel along the edges while the run plays.
    The edges of units that have dropped out are pale.
    """
    colours = {"zero": NEUTRAL, "negative": NEGATIVE, "positive": POSITIVE}
    filled: Spec = {"fillrule": "nonzero", "opacity": 0.85}
    shapes = [
        {**line("faint", width=0.6, color=NEUTRAL), "opacity": 0.09},
        {**line("dropped", width=0), "fillcolor": NEUTRAL, **filled, "opacity": 0.18},
        *({**line(name, width=0), "fillcolor": each, **filled} for name, each in colours.items()),
        line("negative flow", width=6, color=NEGATIVE),
        line("positive flow", width=6, color=POSITIVE),
    ]
    traces = [
        blank_trace(
            "frames",
            "markers",
            marker={"symbol": "square-open", "color": NEUTRAL, "opacity": 1, "line": {"width": 1}},
        ),
        blank_trace("labels", "text", cliponaxis=False),
    ]
    axes = {"xaxis": HIDDEN_AXIS, "yaxis": HIDDEN_AXIS}
    return figure(traces, (0, 0, 0, 0), shapes=shapes, dragmode=False, **axes)


def surface_figure(problem: Problem, plane: Plane) -> Spec:
    """Make the surface's figure.

    The line is the fitted curve, or the boundary between the classes.
    """
    boundary = line("line", "between", width=1.5, color=INK["light"])  # the picture is never dark
    shape = line("line", "above", width=3) if plane.is_curve else boundary
    points = [
        {**plane.points(problem.test, hollow=True), "name": "test"},
        {**plane.points(problem.train), "name": "train"},
    ]
    return figure(points, (46, 8, 8, 45), shapes=[shape], **plane.layout())


def loss_figure(*, tested: bool, decays: bool) -> Spec:
    marker = {"symbol": "diamond", "size": 9, "color": CHANGE}
    traces = [blank_trace("changes", "markers+text", cliponaxis=False, marker=marker)]
    curves = [
        line("rules", width=1, color=CHANGE),
        line("train", width=2.5),
        line("head", "above", width=8),
    ]
    axes: Spec = {
        "xaxis": {"title": {"text": "epoch", "standoff": 0}, "showline": True, "showgrid": False},
        "yaxis": {"showline": True, "exponentformat": "e", "nticks": 5},
    }
    if tested:
        curves.insert(0, line("test", width=2, color=TEST))
    if decays:
        curves.insert(0, line("eta", "above", yref="y2", width=1.2, color=CHANGE, dash="1px,4px"))
        traces.append(blank_trace("eta", "lines", yaxis="y2"))  # an axis needs a trace to be drawn
        axes["yaxis2"] = {
            **{"overlaying": "y", "side": "right", "showgrid": False, "fixedrange": True},
            **{"exponentformat": "e", "nticks": 4, "tickmode": "auto"},
            **{"tickfont": {"color": CHANGE}, "tickprefix": "η ", "ticklabelstandoff": 12},
        }
    ghosts = [
        {**line("ghost test", width=1.5, color=TEST, dash="4px,4px"), "opacity": 0.55},
        line("ghost", width=2, color=NEUTRAL, dash="4px,4px"),
        {**line("later", width=2, color=NEUTRAL), "opacity": 0.4},
    ]
    return figure(traces, (46, 66 if decays else 16, 8, 36), shapes=ghosts + curves, **axes)
