"""The tabs that look at the layers: the gradient that reaches each, and what each one sees."""

import numpy as np
import streamlit as st

from playground.analysis.inside.gradients import gradient_sizes
from playground.analysis.inside.hidden_space import HiddenSpace
from playground.analysis.inside.trajectory import caveats, trajectory_to
from playground.experiment.running.run import Run
from playground.experiment.view import View
from playground.figures.inside.gradients import SMOOTHED_FROM, gradient_figure
from playground.figures.inside.hidden_space import hidden_figure, input_figure, seen_by
from playground.figures.plane import MOST_POINTS, Plane
from playground.figures.style import INSIDE_HEIGHT
from playground.nn.activations import STEP
from playground.nn.arrays import Array
from playground.ui.widgets.chart import chart
from playground.ui.widgets.text import percent


def gradients_tab(run: Run, view: View) -> None:
    if not run.architecture.can_learn or run.architecture.output is STEP:
        st.info("A threshold is flat on both sides, so this network has no gradient to show.")
        return
    trajectory = trajectory_to(run, view.epoch)
    sizes = gradient_sizes(trajectory)
    picture, words = st.columns([5, 2], gap="medium")
    with picture:
        summary = "The size of each layer's gradient over the epochs."
        chart(gradient_figure(trajectory.epochs, sizes), "inside-gradients", summary, INSIDE_HEIGHT)
    with words:
        st.markdown(_first_against_last(sizes))
        st.markdown(
            "On its way back, δ is multiplied by the weights and by f′ in every layer. A logistic "
            "unit's f′ is at most ¼, so the gradient fades and the early layers hardly learn. "
            "Tanh's reaches 1."
        )
        st.caption(
            "A size is the root mean square of g over a layer's weights, with the training "
            "examples as one batch. A size of 0 leaves a gap."
        )
        if len(trajectory.epochs) >= SMOOTHED_FROM:
            st.caption("Bold lines are running medians. Faint ones, and hovering, are exact.")
        if notes := caveats(run, trajectory):
            st.caption(notes)


def _first_against_last(sizes: Array) -> str:
    """Compare the first layer's gradient with the last's.

    On a plateau the output's gradient may cancel out for a while, so give the median too.
    """
    first, last = sizes[:, 0], sizes[:, -1]
    if not last[-1]:
        return "The output layer's gradient is **0**."
    if sizes.shape[1] == 1:
        return f"The only layer's gradient has size **{last[-1]:.3g}**."
    ratios = first[last > 0] / last[last > 0]
    now = f"Hidden layer 1's gradient is **{ratios[-1]:.3g} times** the output layer's."
    return f"{now} The median so far is **{np.median(ratios):.3g}**." if len(ratios) > 1 else now


def hidden_space_tab(run: Run, view: View) -> None:
    problem, widths = run.problem, run.architecture.sizes[1:-1]
    if not widths:
        st.info("This network has no hidden layer: its output sees the inputs as they are.")
        return
    before, after, words = st.columns([5, 5, 4], gap="medium")
    layer = words.selectbox(
        "Seen by",
        range(len(widths)),
        len(widths) - 1,
        lambda layer: f"Hidden layer {layer + 1}",
        key=f"inside-layer-of-{len(widths)}",
        help="The layer whose units' outputs are the coordinates.",
        persist_state="session",
    )
    plane = Plane.of(problem, view)
    space = seen_by(problem, run.snapshot(view.epoch).model, plane, layer, run.scheduler)
    with before:
        summary = "The training examples, over the inputs."
        chart(input_figure(problem, plane), "inside-inputs", summary, INSIDE_HEIGHT)
    with after:
        summary = f"The same examples and the grid, as hidden layer {layer + 1} sees them."
        chart(hidden_figure(problem, plane, space), "inside-hidden", summary, INSIDE_HEIGHT)
    with words:
        st.markdown(_how_to_read(space))
        if widths[layer] > 2:
            st.caption(
                f"This layer has {widths[layer]} units, so this is a flat view. It shows "
                f"{percent(space.share)} of the examples' spread."
            )
        if plane.is_slice:
            st.caption("The grid is a slice: the other inputs rest at typical values.")
        if (rows := len(problem.train)) > MOST_POINTS:
            st.caption(f"{MOST_POINTS:,} of the {rows:,} training examples are drawn.")


def _how_to_read(space: HiddenSpace) -> str:
    moved = "First the inputs, then the same examples placed by the layer's outputs."
    if space.boundary is None:
        return f"{moved} The grey lines show how it bends the space of the inputs."
    return (
        f"{moved} The output can only draw a straight boundary, the green line, so the hidden "
        "units must bend the space until the classes lie on its two sides."
    )
