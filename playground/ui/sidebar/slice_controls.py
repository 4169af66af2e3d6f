"""The menus that pick which slice of a table is drawn."""

from functools import partial

import streamlit as st

from playground.experiment.view import VIEW
from playground.figures.plane import Plane
from playground.ui.widgets.binding import bind
from playground.workspace.workspace import Workspace


def slice_controls(workspace: Workspace) -> None:
    """With more than two inputs, or several targets, the user picks what the surface shows."""
    plane = Plane.of(workspace.run.problem, workspace.view)
    columns, targets = [c.name for c in plane.dataset.columns], plane.dataset.target_names
    menus = [("target", list(targets), plane.target)] if len(targets) > 1 else []
    if plane.is_slice:
        menus[:0] = [("across", columns, plane.axes[0]), ("up", columns, plane.axes[1])]
    if not menus:
        return
    with st.container():
        for name, labels, shown in menus:
            # Menus show their entries as plain text, and the numbers keep equal names apart.
            options = [f"{number}. {label}" for number, label in enumerate(labels, 1)]
            binding = bind(name, options[shown], partial(_show, name=name))
            view = VIEW[name]
            st.selectbox(view.label, options, shown, key=binding.key, help=view.help)


def _show(workspace: Workspace, option: str, name: str) -> None:
    """Choosing the other axis's input swaps the two."""
    across, up = (
        axis + 1 for axis in (Plane.of(workspace.run.problem, workspace.view).axes * 2)[:2]
    )
    shown, number = {"across": across, "up": up}, int(option.partition(".")[0])
    if name in shown and number in shown.values():
        shown = {"across": up, "up": across}
    workspace.show(**(shown | {name: number}))
