"""The Step by step page: the very next update, in the delta rule's six steps."""

from functools import partial
from pathlib import Path

import streamlit as st

from playground.analysis.step.stages import TITLES, Step, stages
from playground.analysis.step.worked_step import WorkedStep
from playground.experiment.changes import Place
from playground.experiment.running.resuming import changes_to_resume
from playground.figures.plane import Plane
from playground.figures.step.details import ring
from playground.figures.step.network import Diagram
from playground.figures.surface import surface
from playground.nn.network import Network
from playground.ui.play.stage import presenting
from playground.ui.step.folds import batch_fold, probe_fold, weights_fold
from playground.ui.step.sidebar import step_sidebar
from playground.ui.step.working import show_detail, show_working, themed
from playground.ui.visit import current_visit, go_home, workspace_callback
from playground.ui.widgets.chart import chart
from playground.ui.widgets.progress import has_points, train_to_shown_epoch
from playground.workspace.examples import EXAMPLES
from playground.workspace.walkthrough import DIVERGED, FIRST, Walkthrough
from playground.workspace.workspace import Workspace

STYLES = Path(__file__).with_name("step.css")


def current_walkthrough() -> Walkthrough:
    walk: Walkthrough = st.session_state.setdefault("step-walk", Walkthrough())
    return walk


def step_page() -> None:
    workspace = current_visit().pause()
    if not has_points(workspace):
        return
    train_to_shown_epoch(workspace)
    walk = current_walkthrough()
    step = walk.follow(workspace)
    working = walk.working(step)
    answers = not walk.hides(len(working.lines) - 1)
    applied = walk.stage.step >= Step.APPLY and answers and not step.diverges
    network, plane = step.after if applied else step.before, Plane.of(step.problem, workspace.view)

    st.html(STYLES)
    step_sidebar(workspace, walk, step)
    with st.container(key="walk"):
        _transport(workspace, walk, step)
        _six_steps(walk, step)
        left, right = st.columns([2.2, 1])
        with left:
            _network(Diagram(step, walk, answers))
        with right:
            _surface(walk, step, network, plane)
        left, right = st.columns([1.6, 1])
        with left:
            show_working(walk, working)
        with right:
            if answers:
                show_detail(walk, step)
        _notes(workspace, step)
    if walk.hiding:  # the folds hold the answers of later stages too
        st.caption("The tables and the probe come back when Hide the answers is off.")
        return
    if step.before.can_learn:
        batch_fold(walk, step)
        weights_fold(walk, step)
    probe_fold(walk, step, network, plane)


def _transport(workspace: Workspace, walk: Walkthrough, step: WorkedStep) -> None:
    stuck = not step.before.can_learn
    at_start = (walk.epoch, walk.done, walk.stage) == (0, 0, FIRST)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Back `←`", on_click=workspace_callback(walk.back), disabled=at_start)
        st.button("Next `→`", on_click=workspace_callback(walk.forward), type="primary")
        sentence = "Makes this whole update, and goes to the same step of the next one."
        st.button(
            "One update",
            help=sentence,
            on_click=workspace_callback(walk.whole_update),
            disabled=stuck,
        )
        sentence = "Makes all the updates that are left in this epoch."
        st.button(
            "Finish epoch",
            help=sentence,
            on_click=workspace_callback(walk.finish_epoch),
            disabled=stuck,
        )
        st.markdown(
            f"From epoch **{step.epoch:,}** · update **{step.done + 1:,}** of {step.updates:,}"
            f" · example **{walk.example + 1:,}** of {len(step.x):,}"
        )
        if workspace.view.present:
            if st.button("Back to the run"):
                go_home()
            presenting()


def _six_steps(walk: Walkthrough, step: WorkedStep) -> None:
    firsts = {stage.step: stage for stage in reversed(stages(step.before))}
    with st.container(key="steps", horizontal=True, gap="xsmall"):
        for each, title in TITLES.items():
            st.button(
                f"{each.value} {title}",
                on_click=partial(walk.go, firsts.get(each, FIRST)),
                type="primary" if each is walk.stage.step else "secondary",
                disabled=each not in firsts,
                width="stretch",
            )


def _network(diagram: Diagram) -> None:
    def pick() -> None:
        for point in st.session_state["step-network"].selection.points:
            place = Place.named(str(point.get("customdata")))
            if place and place.source is None:
                diagram.walk.pick_unit(place.layer, place.unit)
            elif place and diagram.step.before.can_learn:
                diagram.walk.pick_weight(place)

    summary = "The network, with the units and weights of this step lit."
    chart(
        themed(diagram.figure()),
        "step-network",
        summary,
        "stretch",
        on_select=pick,
        selection_mode="points",
    )


def _surface(walk: Walkthrough, step: WorkedStep, network: Network, plane: Plane) -> None:
    dataset, row = step.problem.dataset, step.rows[walk.example]
    figure = surface(step.problem, network, plane)
    figure.add_trace(ring(plane, dataset.inputs[row], dataset.targets[row, plane.target]))
    when = "after" if network is step.after else "before"
    title = f"{'A slice, ' + when if plane.is_slice else when.capitalize()} this update"
    figure.update_layout(title={"text": title, "font": {"size": 14}}, margin={"t": 24})
    summary = f"What the network computes {when} this update. The example in hand is ringed."
    chart(figure, "step-surface", summary, "stretch")


def _notes(workspace: Workspace, step: WorkedStep) -> None:
    run, is_last = workspace.run, workspace.epoch == workspace.run.last_epoch
    if not step.before.can_learn:
        st.info("No gradient passes through a threshold, so this network's walk ends at step 2.")
    elif step.diverges or (is_last and run.stop_reason == "diverged"):
        st.warning(DIVERGED if step.diverges else "This epoch diverges. Try a smaller η.")
    elif is_last and changes_to_resume(run):
        st.caption("The run stopped here. Finishing this epoch carries it on, as Play does.")
    if any(
        change.place and change.epoch == workspace.epoch + 1 for change in run.experiment.changes
    ):
        st.caption("A weight was typed at the next epoch, and takes that value when this one ends.")
    if workspace.experiment == EXAMPLES["mazur"].experiment:
        st.caption(
            "Mazur leaves the biases fixed, and here they learn too. The first update gives his "
            "weights, but the error after it is a little lower than his."
        )
