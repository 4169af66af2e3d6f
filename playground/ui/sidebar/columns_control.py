"""The control that chooses which of a table's columns the network gets."""

import streamlit as st

from playground.experiment.settings import SETTINGS
from playground.ui.widgets.binding import bind
from playground.workspace.own_data import choose_columns
from playground.workspace.workspace import Workspace


def columns_control(workspace: Workspace) -> None:
    """Offer the table's inputs. It needs only the experiment, and not the table's file."""
    table = workspace.experiment.table
    if not table or len(table.columns) < 2 or "columns" not in workspace.view.controls:
        return
    # The numbers are those of the link, and keep equal names apart.
    options = [f"{number}. {column.name}" for number, column in enumerate(table.columns, 1)]
    binding = bind("columns", [options[k] for k in workspace.experiment.used_columns], _choose)
    setting = SETTINGS["columns"]
    st.multiselect(
        setting.label, options, binding.initial, key=binding.key, help=setting.help, wrap=True
    )


def _choose(workspace: Workspace, options: list[str]) -> None:
    choose_columns(workspace, [int(option.partition(".")[0]) for option in options])
