"""The Step by step page's sidebar: what to look at, how to train, and aids for a class."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import streamlit as st

from playground.analysis.step.notation import Names
from playground.analysis.step.worked_step import WorkedStep
from playground.export.worksheet import worksheet
from playground.ui.sidebar import draw_groups, pairs
from playground.ui.widgets.binding import bind
from playground.ui.widgets.downloads import download_button
from playground.ui.widgets.fields import number_field
from playground.values.kinds import Whole
from playground.workspace.controls.control import Group
from playground.workspace.controls.settings import examples, rates
from playground.workspace.walkthrough import Walkthrough
from playground.workspace.workspace import Workspace

T = TypeVar("T")


def step_sidebar(workspace: Workspace, walk: Walkthrough, step: WorkedStep) -> None:
    with st.sidebar:
        draw_groups([Group("examples", examples(workspace, "mazur", "perceptron"))])
        _pickers(walk, step)
        draw_groups([Group("rates", rates(workspace))])
        if walk.done:
            st.caption("A new setting acts from the start of this epoch, so it redoes its updates.")
        _for_class(walk, step)


def menu(
    label: str, options: dict[T, str], value: T, pick: Callable[[T], object], sentence: str
) -> None:
    """Show a menu of the options' texts, which must differ. `pick` gets the one that is chosen."""
    texts, values = list(options.values()), {text: each for each, text in options.items()}
    binding = bind(f"step-{label}", options[value], lambda _workspace, text: pick(values[text]))
    st.selectbox(label, texts, texts.index(options[value]), key=binding.key, help=sentence)


def _pickers(walk: Walkthrough, step: WorkedStep) -> None:
    sizes, place = step.before.sizes, walk.place
    names = Names(step.problem, sizes)
    units = {
        (layer, unit): names.unit(layer + 1, unit)
        for layer, size in enumerate(sizes[1:])
        for unit in range(size)
    }
    sentence = "Whose arithmetic is shown; you can also click a unit in the network."
    menu("Unit", units, place[:2], lambda unit: walk.pick_unit(*unit), sentence)
    if walk.stage.is_about_a_weight:
        sources: dict[int | None, str] = {
            i: f"from {names.unit(place.layer, i)}" for i in range(sizes[place.layer])
        }
        menu(
            "Weight",
            sources | {None: "bias θ"},
            place.source,
            lambda source: walk.pick_weight(place._replace(source=source)),
            "Which of that unit's weights is shown; you can also click the dot on an edge.",
        )
    with pairs("look"):
        number_field(
            "step-example",
            "Example",
            Whole(1, len(step.x)),
            walk.example + 1,
            lambda _workspace, number: walk.pick_example(number - 1),
            "Which example of this update's batch is worked through.",
        )
        digits = {count: str(count) for count in (3, 4, 6, 9, 12)}
        sentence = "Significant digits shown; the arithmetic itself is never rounded."
        menu("Digits", digits, walk.digits, partial(setattr, walk, "digits"), sentence)


def _for_class(walk: Walkthrough, step: WorkedStep) -> None:
    def hide(_workspace: Workspace, hiding: bool) -> None:
        walk.hiding, walk.revealed = hiding, 0

    binding = bind("step-hiding", walk.hiding, hide)
    sentence = "Lets a class work each number out first; Next then reveals them one by one."
    st.toggle("Hide the answers", binding.initial, key=binding.key, help=sentence)
    download_button(
        "Worksheet",
        "worksheet.html",
        worksheet(step, walk).encode(),
        help="This update as a page to print, with the answers on a sheet of their own.",
        icon=":material/print:",
        width="stretch",
    )
