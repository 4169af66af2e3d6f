"""The Mistakes tab: a confusion matrix, or the residuals."""

import numpy as np
import streamlit as st

from playground.analysis.inside.mistakes import confusion, residuals
from playground.data.problem import Examples, Problem
from playground.experiment.running.run import Run
from playground.experiment.view import View
from playground.figures.inside.mistakes import confusion_figure, residual_figure
from playground.figures.plane import MOST_POINTS
from playground.figures.style import INSIDE_HEIGHT
from playground.hosts.server.turns import TURNS
from playground.nn.model import Model
from playground.ui.widgets.chart import chart


def mistakes_tab(run: Run, view: View) -> None:
    problem, model = run.problem, run.snapshot(view.epoch).model
    parts = {"Training": problem.train, "Test": problem.test}
    parts = {name: examples for name, examples in parts.items() if len(examples)}
    (_confusions if problem.classifies else _residuals)(problem, model, parts)


def _confusions(problem: Problem, model: Model, parts: dict[str, Examples]) -> None:
    for column, (name, examples) in zip(st.columns(2, gap="medium"), parts.items(), strict=False):
        counts = confusion(problem, model, examples, TURNS)
        with column:
            st.markdown(f"**{name} examples:** {counts.trace():,} of {len(examples):,} right")
            figure = confusion_figure(counts, problem.dataset.classes)
            chart(
                figure,
                f"inside-{name}",
                f"{name} examples, by true class and answer.",
                INSIDE_HEIGHT,
            )
    st.caption("In a confusion matrix, the diagonal is right and every other cell is a mistake.")


def _residuals(problem: Problem, model: Model, parts: dict[str, Examples]) -> None:
    names, target = problem.dataset.target_names, 0
    if len(names) > 1:
        target = st.selectbox(
            "Residuals of",
            range(len(names)),
            format_func=names.__getitem__,
            key="inside-target",
            help="The target whose errors are drawn.",
            width=300,
            persist_state="session",
        )
    found = {
        name: residuals(problem, model, examples, target, TURNS) for name, examples in parts.items()
    }
    reach = max(float(np.abs(each.errors).max()) for each in found.values())
    for column, (name, each) in zip(st.columns(2, gap="medium"), found.items(), strict=False):
        with column:
            st.markdown(f"**{name} examples:** RMSE {each.rmse:.4g}")
            summary = f"{name} examples' residuals, against the network's answers."
            chart(residual_figure(each, reach), f"inside-{name}", summary, INSIDE_HEIGHT)
            if (rows := len(each.errors)) > MOST_POINTS:
                st.caption(f"{MOST_POINTS:,} of the {rows:,} are drawn. The RMSE counts them all.")
    st.caption("A good fit leaves a shapeless band around 0. A pattern is something left to learn.")
