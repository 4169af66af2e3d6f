"""A run, or all the steps of a lesson, as one HTML file that plays with no server or network."""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from plotly.offline import get_plotlyjs

from playground.errors import BadInputError
from playground.experiment.links import read_link
from playground.experiment.settings import MAX_EPOCHS
from playground.experiment.shown import TRANSPORT
from playground.figures.style import Spec
from playground.lessons.lesson import Lesson, Step
from playground.player.figure_spec import look
from playground.player.files import STATIC, modules
from playground.player.frames import SLICE_SECONDS, next_frames
from playground.player.scene import scene
from playground.workspace.workspace import Workspace

PAGE = Path(__file__).with_name("replay.html")
MAX_NUMBERS = 4_000_000  # epochs × parameters, in all: a file of about 50 MB
FRAMES_A_REEL = 60
STEP_WORDS = ("title", "question", "watch", "explanation")


class Act(NamedTuple):
    """One run of the file, with the words of its lesson's step if it has one."""

    workspace: Workspace
    step: Step | None = None


def acts_of(lesson: Lesson) -> list[Act]:
    return [Act(Workspace(*read_link(step.link)), step) for step in lesson.steps]


def replay_file(
    acts: Sequence[Act], title: str, progress: Callable[[float], object] = lambda _share: None
) -> bytes:
    """Each run is trained to its end. `progress` hears what share of the work is done."""
    epochs = [_most_epochs(act.workspace) for act in acts]
    numbers = sum(
        n * act.workspace.run.wiring.parameters.size for n, act in zip(epochs, acts, strict=True)
    )
    if numbers > MAX_NUMBERS:
        raise BadInputError(
            f"A replay holds up to {MAX_NUMBERS:,} numbers (epochs × weights), and this one could "
            f"need {numbers:,}. Lower the epoch limit, or use a smaller network."
        )
    for index, run in enumerate(act.workspace.run for act in acts):
        while not run.stop_reason:
            progress((sum(epochs[:index]) + run.seek(MAX_EPOCHS, SLICE_SECONDS)) / sum(epochs))
    page = Template(PAGE.read_text("utf-8")).substitute(
        title=escape(title),
        styles=(STATIC / "player.css").read_text("utf-8"),
        player=(STATIC / "player.html").read_text("utf-8"),
        imports=_in_script({"imports": _modules()}),
        acts=_in_script([_record(act) for act in acts]),
    )
    return page.encode()


def _most_epochs(workspace: Workspace) -> int:
    run = workspace.run
    limit = max(max(phase.settings.epochs, phase.first) for phase in run.experiment.phases)
    return 1 + (run.last_epoch if run.stop_reason else limit)


def _record(act: Act) -> Spec:
    """What the server would have said: a scene, and every frame in reels."""
    run, view = act.workspace.run, act.workspace.view
    no_advice = view.but(controls=())  # nothing can be changed or trained further here
    reels: list[Spec] = []
    first = 0
    while first <= run.last_epoch:
        known = MAX_EPOCHS + 1 if reels else 0  # only the first reel carries the history
        reels.append(next_frames(run, first, FRAMES_A_REEL, known, no_advice))
        first += len(reels[-1]["epochs"])
    watched = view.but(controls=(*TRANSPORT, "show_test", "regions"), play=False)
    shown = scene(Workspace(run.experiment, watched)) | {
        "link": "",
        "look": look(run, view) | {"pens": None},
    }
    words = {key: getattr(act.step, key) for key in STEP_WORDS} if act.step else None
    return {"scene": shown, "reels": reels, "step": words}


def _modules() -> dict[str, str]:
    """The player's own scripts as data URLs. One of those has no folder, so imports go by name."""
    sources = {name: re.sub(r'from "\./', 'from "', source) for name, source in modules().items()}
    sources["plotly.js"] = get_plotlyjs()
    return {
        name: "data:text/javascript;charset=utf-8;base64," + b64encode(source.encode()).decode()
        for name, source in sources.items()
    }


def _in_script(value: object) -> str:
    """JSON with no `<`, so that no text in it can end its script element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
