"""A widget for each setting, built from its declaration."""

from collections.abc import Iterable, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playground.data.toys import TOYS
from playground.experiment.settings import SETTINGS
from playground.figures.icons import dataset_icon
from playground.ui.widgets.binding import bind
from playground.ui.widgets.fields import number_field
from playground.values.kinds import Choice, Switch
from playground.workspace.examples import choose_dataset
from playground.workspace.typed import (
    LAYERS,
    UNITS,
    factor_kind,
    kind_now,
    set_factor,
    set_layers,
    set_units,
)
from playground.workspace.workspace import Workspace


def control(
    workspace: Workspace, name: str, among: Sequence[str] = (), *, disabled: bool = False
) -> None:
    """A menu of a choice's values (or those `among` them), or a number to pick or to type."""
    setting, value = SETTINGS[name], getattr(workspace.settings, name)
    kind = setting.kind
    if name not in workspace.view.controls:
        return

    def edit(workspace: Workspace, new: object) -> None:
        workspace.edit(**{name: new})

    if isinstance(kind, Switch):
        switch = bind(name, value, edit)
        st.toggle(setting.label, switch.initial, switch.key, setting.help)
    elif isinstance(kind, Choice):
        binding, options = bind(name, value, edit), list(among or kind.labels)
        st.selectbox(
            setting.label,
            options,
            options.index(binding.initial if binding.initial in options else binding.seen),
            kind.labels.__getitem__,
            binding.key,
            setting.help,
            filter_mode=None,
            disabled=disabled,
        )
    else:
        allowed = kind_now(workspace, name)
        number_field(name, setting.label, allowed, value, edit, setting.help, disabled=disabled)


def dataset_control(workspace: Workspace) -> None:
    if "data" not in workspace.view.controls:
        return
    listed = [name for name, toy in TOYS.items() if toy.listed]
    chosen = workspace.settings.data if workspace.settings.data in listed else None
    binding = bind("data", chosen, choose_dataset)
    st.pills(
        SETTINGS["data"].label,
        listed,
        default=binding.initial,
        required=True,
        format_func=lambda name: f"![]({dataset_icon(name)}) {TOYS[name].label}",
        key=binding.key,
        help=SETTINGS["data"].help,
        width="stretch",
    )


def pairs(name: str) -> DeltaGenerator:
    """Controls inside sit two to a row (page.css)."""
    return st.container(key=f"pairs-{name}")


def folded(workspace: Workspace, label: str, controls: Iterable[str]) -> DeltaGenerator | None:
    """A section to fill, if it is open. A folded one is not built, which keeps changes quick."""
    if set(controls).isdisjoint(workspace.view.controls):
        return None
    section = st.expander(label, key=f"section-{label}", on_change="rerun")
    return section if section.open else None


def layer_controls(workspace: Workspace) -> None:
    """How many hidden layers there are, then each one's size."""
    setting, layers = SETTINGS["hidden"], len(workspace.settings.hidden)
    if "hidden" in workspace.view.controls:
        number_field("layers", setting.label, LAYERS, layers, set_layers, setting.help)
    for layer in range(layers):
        units_control(workspace, layer, f"Units in layer {layer + 1}")


def units_control(workspace: Workspace, layer: int, label: str) -> None:
    if "units" in workspace.view.controls:
        units, resize = workspace.settings.hidden[layer], partial(set_units, layer=layer)
        sentence = "More units can learn more detail."
        number_field(f"units{layer + 1}", label, UNITS, units, resize, sentence)


def factor_control(workspace: Workspace) -> None:
    if "final_eta" not in workspace.view.controls:
        return
    factor = round(workspace.experiment.phase_at(workspace.epoch).schedule.factor, 10)
    sentence = "η is multiplied by d each time it falls; typing d sets the final η."
    number_field("factor", "Decay factor d", factor_kind(workspace), factor, set_factor, sentence)
