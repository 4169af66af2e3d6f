"""The Loss landscape tab."""

import streamlit as st

from playground.analysis.inside.landscape import (
    Landscape,
    has_directions,
    over_main_directions,
    over_weights,
    steepest_curvature,
)
from playground.analysis.inside.trajectory import Trajectory, caveats, trajectory_to
from playground.experiment.changes import Place, places
from playground.experiment.running.run import Run
from playground.experiment.view import View
from playground.figures.inside.landscape import landscape_figure
from playground.figures.style import INSIDE_HEIGHT
from playground.nn.model import Model
from playground.ui.visit import workspace_callback
from playground.ui.widgets.chart import chart
from playground.ui.widgets.text import percent
from playground.workspace.workspace import Workspace

PLANES = ("Main directions", "Two weights")


def landscape_tab(run: Run, view: View) -> None:
    trajectory = trajectory_to(run, view.epoch)
    picture, words = st.columns([4, 3], gap="medium")
    with words:
        land, titles = (
            _whole(run, trajectory)
            if len(run.architecture.parameters) == 2
            else _slice(run, trajectory)
        )
        if view.epoch == 0 and "play" in view.controls:
            st.markdown("Play, then pause (Space does both), to see the path that training takes.")
        st.caption("Paler is lower. Each contour is a fixed multiple of the loss of the one below.")
        if notes := caveats(run, trajectory):
            st.caption(notes)
    with picture:
        summary = "Contours of the loss, with the path that training took."
        chart(
            landscape_figure(land, trajectory.epochs, titles),
            "inside-landscape",
            summary,
            INSIDE_HEIGHT,
        )


def _whole(run: Run, trajectory: Trajectory) -> tuple[Landscape, list[str]]:
    land = over_weights(trajectory, 0, 1)
    st.markdown("This network has one weight and one bias, so this is its **whole landscape**.")
    if land.bottom is not None:
        st.markdown(
            "It is an exact bowl. Momentum carries the path past the bottom and back. A "
            "standardised input makes the bowl round; an unscaled one can make it a narrow "
            "valley, and then the path zigzags between the walls."
        )
        _say_stable_eta(run, trajectory)
        is_scaled = run.experiment.settings.scale != "none"
        st.button(
            "Show it unscaled" if is_scaled else "Show it standardised",
            help="Switches Scaling, and trains again as far as this epoch (from 0, to the end).",
            on_click=workspace_callback(_switch_scaling),
        )
    return land, ["weight w", "bias θ"]


def _say_stable_eta(run: Run, trajectory: Trajectory) -> None:
    recipe, c = run.recipe(trajectory.epochs[-1]), steepest_curvature(trajectory)
    if (recipe.optimizer, recipe.penalty, recipe.batch) == (
        "momentum",
        "none",
        len(trajectory.examples),
    ):
        st.markdown(
            f"Its steepest curvature is c = {c:.3g}, so training converges for η < (2+2α)/c = "
            f"**{(2 + 2 * recipe.alpha) / c:.3g}**. The nearer η comes, the sharper the zigzag."
        )


def _switch_scaling(workspace: Workspace) -> None:
    epoch = workspace.epoch or workspace.settings.epochs
    workspace.edit(scale="standard" if workspace.settings.scale == "none" else "none")
    workspace.show(epoch=epoch)


def _slice(run: Run, trajectory: Trajectory) -> tuple[Landscape, list[str]]:
    plane = st.radio(
        "Slice along",
        PLANES,
        key="inside-plane",
        help="The two directions in which the weights moved most, or two weights of your choice.",
        horizontal=True,
        persist_state="session",
    )
    if plane == PLANES[0] and has_directions(trajectory):
        land, titles = over_main_directions(trajectory), ["first direction", "second direction"]
        holds = f"It holds {percent(land.share)} of the path's spread."
    else:
        if plane == PLANES[0]:
            st.caption("The path has no two directions yet, so two weights stand in for them.")
        names = [_in_words(place, run) for place in places(run.architecture)]
        first, second = _two_weights(names, run.architecture)
        land, titles = (
            over_weights(trajectory, first, second),
            [names[first][:50], names[second][:50]],
        )
        holds = "The others are held as they are at this epoch."
    st.markdown(
        f"This is a **slice** of a landscape over {len(run.architecture.parameters):,} weights and "
        f"biases. {holds} Only the path's end is sure to lie in the slice: the rest is its shadow."
    )
    return land, titles


def _two_weights(names: list[str], architecture: Model) -> tuple[int, int]:
    def menu(label: str, options: list[int]) -> int:
        return st.selectbox(
            label,
            options,
            format_func=names.__getitem__,
            key=f"inside-{label}-{architecture.sizes}",
            help="The weight or bias on this axis; type to search.",
            persist_state="session",
        )

    first = menu("Weight across", list(range(len(names))))
    return first, menu("Weight up", [other for other in range(len(names)) if other != first])


def _in_words(place: Place, run: Run) -> str:
    def unit(layer: int, number: int) -> str:
        if layer < 0:
            return run.problem.inputs[number].label
        if layer < len(run.architecture.layers) - 1:
            return f"layer {layer + 1}, unit {number + 1}"
        return "output" if run.architecture.sizes[-1] == 1 else f"output {number + 1}"

    source = "bias" if place.source is None else unit(place.layer - 1, place.source)
    return f"{place.name}: {source} → {unit(place.layer, place.unit)}"
