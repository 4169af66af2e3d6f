"""A widget for each setting, built from its declaration."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playground.data.toys import TOYS
from playground.experiment.desk import Desk
from playground.experiment.examples import choose_dataset
from playground.experiment.kinds import Choice, Number, Switch, Whole
from playground.experiment.settings import SETTINGS, SIZES, with_layers
from playground.figures.icons import dataset_icon
from playground.ui.binding import bind

FACTOR, FACTOR_LABEL = Number(0, 1), "Decay factor d"


def control(desk: Desk, name: str, among: Sequence[str] = (), *, disabled: bool = False) -> None:
    """A menu of a choice's values (or those `among` them), or a number to pick or to type."""
    setting, value = SETTINGS[name], getattr(desk.settings, name)
    kind = setting.kind
    if name not in desk.view.controls:
        return
    if isinstance(kind, Switch):
        switch = bind(name, value, lambda desk, on: desk.edit(**{name: on}))
        st.toggle(setting.label, switch.initial, switch.key, setting.help)
        return
    binding = bind(name, kind.spell(value), partial(_type_in, name=name))
    if isinstance(kind, Choice):
        options, label = list(among or kind.labels), kind.labels.__getitem__
    else:
        assert isinstance(kind, Number | Whole)
        numbers = {*kind.usual, kind.read(name, binding.initial)}
        ordered = sorted(numbers, key=lambda n: float("inf") if isinstance(n, str) else n)
        options, label = [kind.spell(number) for number in ordered], str
    st.selectbox(
        setting.label,
        options,
        options.index(binding.initial if binding.initial in options else binding.seen),
        label,
        binding.key,
        setting.help,
        placeholder=None if isinstance(kind, Choice) else "A number",  # menus.js knows them by it
        accept_new_options=not isinstance(kind, Choice),
        filter_mode=None if isinstance(kind, Choice) else "prefix",
        disabled=disabled,
    )


def _type_in(desk: Desk, text: str, name: str) -> None:
    """A refusal names the control as its label does, rather than by its key in a link."""
    label, kind = SETTINGS[name].label, SETTINGS[name].kind
    desk.edit(**{name: kind.read(label, kind.as_typed(text))})


def seed_control(desk: Desk, name: str) -> None:
    if name not in desk.view.controls:
        return
    setting = SETTINGS[name]
    assert isinstance(setting.kind, Whole)
    binding = bind(name, getattr(desk.settings, name), lambda desk, n: desk.edit(**{name: n}))
    low, high = setting.kind.low, setting.kind.high
    st.number_input(setting.label, low, high, binding.initial, key=binding.key, help=setting.help)


def dataset_control(desk: Desk) -> None:
    if "data" not in desk.view.controls:
        return
    listed = [name for name, toy in TOYS.items() if toy.listed]
    chosen = desk.settings.data if desk.settings.data in listed else None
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


def folded(desk: Desk, label: str, controls: Iterable[str]) -> DeltaGenerator | None:
    """A section to fill, if it is open. A folded one is not built, which keeps changes quick."""
    if set(controls).isdisjoint(desk.view.controls):
        return None
    section = st.expander(label, key=f"section-{label}", on_change="rerun")
    return section if section.open else None


def _resize(desk: Desk, units: int, layer: int) -> None:
    desk.edit(hidden=[units if i == layer else n for i, n in enumerate(desk.settings.hidden)])


def _restack(desk: Desk, layers: int) -> None:
    desk.edit(hidden=with_layers(desk.settings.hidden, layers))


def layer_controls(desk: Desk) -> None:
    """How many hidden layers there are, then each one's size."""
    setting, layers = SETTINGS["hidden"], len(desk.settings.hidden)
    if "hidden" in desk.view.controls:
        count = bind("layers", layers, _restack)
        st.number_input(
            setting.label, 0, SIZES.layers, count.initial, key=count.key, help=setting.help
        )
    for layer in range(layers):
        units_control(desk, layer, f"Units in layer {layer + 1}")


def units_control(desk: Desk, layer: int, label: str) -> None:
    if "units" in desk.view.controls:
        size = bind(f"units{layer + 1}", desk.settings.hidden[layer], partial(_resize, layer=layer))
        sentence = "More units can learn more detail."
        st.number_input(label, 1, SIZES.units, size.initial, key=size.key, help=sentence)


def _set_factor(desk: Desk, text: str) -> None:
    """A new final η starts a new schedule at this epoch, so that is the one that d must fit."""
    schedule = desk.experiment.phase_at(desk.epoch).schedule
    remaining = replace(schedule, start=schedule.eta(desk.epoch), first=desk.epoch)
    desk.edit(final_eta=remaining.final_for(FACTOR.read(FACTOR_LABEL, FACTOR.as_typed(text))))


def factor_control(desk: Desk) -> None:
    if "final_eta" not in desk.view.controls:
        return
    factor = desk.experiment.phase_at(desk.epoch).schedule.factor
    binding = bind("factor", f"{factor:.10g}", _set_factor)
    sentence = "η is multiplied by d each time it falls; typing d sets the final η."
    st.text_input(FACTOR_LABEL, binding.initial, key=binding.key, help=sentence)
