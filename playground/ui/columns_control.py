"""The control that chooses which of a table's columns the network gets."""

import streamlit as st

from playground.experiment.desk import Desk
from playground.experiment.own_data import choose_columns
from playground.experiment.settings import SETTINGS
from playground.ui.binding import bind


def columns_control(desk: Desk) -> None:
    """Offer the table's inputs. It needs only the experiment, and not the table's file."""
    table = desk.experiment.table
    if not table or len(table.columns) < 2 or "columns" not in desk.view.controls:
        return
    # The numbers are those of the link, and keep equal names apart.
    options = [f"{number}. {column.name}" for number, column in enumerate(table.columns, 1)]
    binding = bind("columns", [options[k] for k in desk.experiment.used_columns], _choose)
    setting = SETTINGS["columns"]
    st.multiselect(
        setting.label, options, binding.initial, key=binding.key, help=setting.help, wrap=True
    )


def _choose(desk: Desk, options: list[str]) -> None:
    choose_columns(desk, [int(option.partition(".")[0]) for option in options])
