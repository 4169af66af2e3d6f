"""What the Step by step page folds away: the whole batch, every weight, and the probe."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from playground.analysis.step.notation import Names
from playground.analysis.step.probe import probe
from playground.analysis.step.worked_step import WorkedStep
from playground.experiment.changes import places
from playground.figures.plane import Plane
from playground.figures.step.details import click_grid, ring
from playground.figures.surface import surface
from playground.nn.network import Network
from playground.ui.widgets.binding import bind
from playground.ui.widgets.chart import chart
from playground.ui.widgets.fields import number_field
from playground.ui.widgets.text import plain
from playground.values.kinds import Number
from playground.workspace.walkthrough import Walkthrough

LARGEST_INPUT = 1e15


def _table(columns: dict[str, object], summary: str, digits: int) -> None:
    """Show a table. The first column names the rows, and the rest are numbers."""
    exact = {
        name: st.column_config.NumberColumn(format=f"%.{digits}g") for name in list(columns)[1:]
    }
    st.dataframe(columns, hide_index=True, column_config=exact, placeholder="", alt=summary)


def batch_fold(walk: Walkthrough, step: WorkedStep) -> None:
    with st.expander("How the examples average", key="step-batch", on_change="rerun") as section:
        if not section.open:
            return
        place, shares = walk.weight, step.shares(walk.weight)
        name = plain(Names(step.problem, step.before.sizes).weight(place))
        g = step.gradient[place.position(step.before)]
        st.markdown(f"For the {name}, g = {g:.{walk.digits}g} is the mean of the last column.")
        columns: dict[str, object] = {
            "Example": np.arange(len(shares)) + 1,
            "Row of the data": step.rows + 1,
            "Error": step.errors,
            "δ": step.deltas[place.layer][:, place.unit],
            "Input x": step.inputs_to(place),
            "−δ x": shares,
        }
        _table(columns, "Each example's error, δ, input and gradient.", walk.digits)


def weights_fold(walk: Walkthrough, step: WorkedStep) -> None:
    with st.expander("Every weight and bias", key="step-weights", on_change="rerun") as section:
        if not section.open:
            return
        names = Names(step.problem, step.before.sizes)
        columns: dict[str, object] = {
            "Which": [names.weight(place) for place in places(step.before)],
            "Before": step.before.parameters,
            "Gradient g": step.used_gradient + 0.0,
            "Step Δw": step.amount + 0.0,
            "After": step.after.parameters,
        }
        _table(
            columns,
            "Each weight before and after this update, with its gradient and step.",
            walk.digits,
        )


def probe_fold(walk: Walkthrough, step: WorkedStep, network: Network, plane: Plane) -> None:
    with st.expander("Probe an input", key="step-probe", on_change="rerun") as section:
        if not section.open:
            return
        row = walk.probe or tuple(step.problem.dataset.inputs[step.rows[walk.example]].tolist())
        when = "after" if network is step.after else "before"
        st.caption(
            f"Type an input in the data's own units, or click one. Weights: {when} this update."
        )
        _probe_fields(walk, plane, row)
        reading = probe(step.problem, network, row)

        def click() -> None:
            for point in st.session_state["step-probe-surface"].selection.points:
                walk.probe = _clicked(plane, row, point["x"], point["y"])

        left, right = st.columns([1, 1.6])
        with left:
            figure = surface(step.problem, network, replace(plane, rest=row))
            marker = ring(plane, np.array(row), reading.prediction[plane.target])
            figure.add_traces(
                [marker | {"unselected": {"marker": {"opacity": 1}}}, click_grid(plane)]
            )
            summary = "What the network computes. Click to probe a point."
            chart(figure, "step-probe-surface", summary, on_select=click, selection_mode="points")
        with right:
            columns = {"Unit": reading.names, "Net input": reading.nets, "Output": reading.outputs}
            _table(dict(columns), "Each unit's net input and output.", walk.digits)
            if step.problem.input_scaling.changes_values:
                st.caption("The input units hold the standardised inputs.")
            st.text(reading.verdict)


def _clicked(plane: Plane, row: tuple[float, ...], *point: float) -> tuple[float, ...]:
    """Move the row to the click, along the plane's axes. A text input goes to the nearest level."""
    moved = list(row)
    for index, value in zip(plane.axes, point, strict=False):
        levels = len(plane.dataset.columns[index].levels)
        moved[index] = float(np.clip(round(value), 0, levels - 1) if levels else f"{value:.6g}")
    return tuple(moved)


def _probe_fields(walk: Walkthrough, plane: Plane, row: tuple[float, ...]) -> None:
    def enter(index: int, _workspace: object, value: float) -> None:
        now = walk.probe or row
        walk.probe = (*now[:index], float(value), *now[index + 1 :])

    with st.container(horizontal=True):
        for index, (column, value) in enumerate(zip(plane.dataset.columns, row, strict=True)):
            name, apply = f"step-probe{index}", partial(enter, index)
            with st.container(width=160):
                if levels := column.levels:
                    key, options = bind(name, value, apply).key, range(len(levels))
                    st.selectbox(plain(column.name), options, int(value), levels.__getitem__, key)
                else:
                    most = max(LARGEST_INPUT, abs(value))
                    number_field(
                        name, column.name, Number(-most, most), value, apply, users_label=True
                    )
