"""The sidebar's section for a user's own data: a table, drawn points or a gate."""

from functools import partial

import streamlit as st

from playground.ui.sidebar.controls import folded, pairs
from playground.ui.tables.dialog import table_button
from playground.ui.visit import on_workspace
from playground.ui.widgets.binding import bind
from playground.ui.widgets.fields import number_field
from playground.values.kinds import Number, Whole
from playground.workspace import own_data
from playground.workspace.typed import coordinate
from playground.workspace.workspace import Workspace


def own_data_section(workspace: Workspace) -> None:
    if not (section := folded(workspace, "Your own data", ["own"])):
        return
    with section:
        table_button()
        with pairs("blank"):
            for label, curve in (("Draw classes", False), ("Draw a curve", True)):
                st.button(
                    label,
                    help="Starts from a blank figure, on which each click adds a point.",
                    on_click=on_workspace(partial(own_data.draw_on_blank, curve=curve)),
                    width="stretch",
                )
        dataset = workspace.run.problem.dataset
        if not workspace.experiment.own and len(dataset.target_names) == 1:
            st.button(
                "Draw on these points",
                help="Keeps the points and the settings; each click then adds or erases a point.",
                on_click=on_workspace(own_data.draw_on_toy),
                width="stretch",
            )
        if dataset.is_truth_table and not workspace.experiment.own:
            _truth_table(workspace)
        if workspace.settings.data == "drawn":
            _typed_point(workspace)


def _truth_table(workspace: Workspace) -> None:
    dataset = workspace.run.problem.dataset
    st.caption("Switch an output to make any gate.")
    with pairs("truth"):
        for row, ((a, b), (y,)) in enumerate(zip(dataset.inputs, dataset.targets, strict=True)):
            binding = bind(f"truth{row}", bool(y), partial(_set_truth, row=row))
            st.toggle(f"{a:.0f}, {b:.0f} gives {y:.0f}", binding.initial, key=binding.key)


def _set_truth(workspace: Workspace, output: bool, row: int) -> None:
    own_data.set_truth(workspace, row, output)


def _typed_point(workspace: Workspace) -> None:
    """Drawing, for the keyboard."""
    dataset = workspace.run.problem.dataset
    axes = ("x₁", "x₂")[: len(dataset.columns)]
    kinds: dict[str, Number | Whole] = {
        name: Number(*dataset.span(index)) for index, name in enumerate(axes)
    }
    if dataset.classes:
        kinds["class"] = Whole(0, len(dataset.classes))
    else:
        assert dataset.target_span
        kinds["y"] = Number(*dataset.target_span)
    point: dict[str, float] = st.session_state.setdefault("typed-point", {})

    def enter(name: str, _workspace: Workspace, value: float) -> None:
        point[name] = coordinate(f"Point's {name}", value)

    def add(workspace: Workspace) -> None:
        *inputs, target = (point[name] for name in kinds)
        own_data.add_point(workspace, inputs, target)

    def erase(workspace: Workspace) -> None:
        across, up, *_ = (point[name] for name in kinds)
        own_data.erase_point(workspace, across, up)

    with pairs("point"):
        for name, kind in kinds.items():
            if name not in point or kind.convert(point[name]) is None:  # another drawing's
                point[name] = 0 if name == "class" else round((kind.low + kind.high) / 2, 1)
            label = f"Point's {name}"
            number_field(f"point-{name}", label, kind, point[name], partial(enter, name))
    with pairs("point-buttons"):
        st.button("Add point", on_click=on_workspace(add), width="stretch")
        st.button("Erase point", on_click=on_workspace(erase), width="stretch")
