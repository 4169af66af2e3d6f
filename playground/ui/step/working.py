"""A stage's formulas, and the figure beside them."""

from html import escape

import plotly.graph_objects as go
import streamlit as st

from playground.analysis.step.formulas import Line
from playground.analysis.step.notation import NumberFormatter, as_html
from playground.analysis.step.stages import GRADIENT, TITLES, Step, Working
from playground.analysis.step.worked_step import WorkedStep
from playground.figures.step.details import (
    amount_figure,
    average_figure,
    effect_figure,
    unit_figure,
)
from playground.figures.step.network import dim_chips
from playground.ui.widgets.chart import chart
from playground.workspace.walkthrough import Walkthrough


def show_working(walk: Walkthrough, working: Working) -> None:
    lines = "".join(_line(walk, index, line) for index, line in enumerate(working.lines))
    st.html(
        f'<div class="working" data-testid="working" aria-live="polite">'
        f'<p class="subject"><b>{TITLES[walk.stage.step]}:</b> {escape(working.subject)}</p>'
        f"<p>{escape(working.sentence)}</p>{lines}</div>"
    )


def _line(walk: Walkthrough, index: int, line: Line) -> str:
    """Write one line of the working.

    A line's numbers use the answers above it, so they stay hidden as long as those do.
    """
    answer = "?" if walk.hides(index) else NumberFormatter(walk.digits).number(line.value)
    shown = line.numbers and not walk.hides(index - 1)
    numbers = f"= {as_html(line.numbers)} " if shown else ""
    return (
        f'<div class="line"><span class="name">{as_html(line.name)}</span>'
        f"<span>= {as_html(line.symbols)}</span>"
        f'<span class="numbers">{numbers}= <b class="answer">{answer}</b></span></div>'
    )


def show_detail(walk: Walkthrough, step: WorkedStep) -> None:
    stage, place, example = walk.stage, walk.place, walk.example
    if stage.layer is not None:
        figure = unit_figure(step, example, place.layer, place.unit)
        summary = "The unit's inputs, weights and sum, and its point and slope on the curve of f."
    elif stage.step is Step.AMOUNT:
        figure = amount_figure(step, place)
        summary = "The step, split into the gradient's push and the optimiser's part."
    elif stage.step >= Step.APPLY:
        figure = effect_figure(step)
        summary = "The predicted and the real change in the batch's error, as curves over η."
    elif len(step.x) > 1:
        values, symbol = (step.shares(place), "g") if stage == GRADIENT else (step.errors, "E")
        figure = average_figure(values, example, symbol)
        summary = f"Each example's {symbol}, and their mean."
    else:
        return
    chart(themed(figure), "step-detail", summary, "stretch")


def themed(figure: go.Figure) -> go.Figure:
    if st.context.theme.type == "dark":
        dim_chips(figure)
    return figure
