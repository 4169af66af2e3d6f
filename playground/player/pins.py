"""Describes the pinned runs that the player shows in place of the run, and how they differ."""

from playground.analysis.compare.change_words import describe_changes, describe_setting
from playground.analysis.compare.comparison import LETTERS, Comparison, differences
from playground.data.own import fingerprint
from playground.errors import BadInputError
from playground.experiment.experiment import Experiment
from playground.experiment.links import read_link
from playground.experiment.settings import SETTINGS
from playground.figures.style import RUN_COLOURS
from playground.player.protocol.ghost import Pin
from playground.workspace.workspace import Workspace

MOST_DIFFERENCES = 3


def pinned_experiments(workspace: Workspace) -> dict[str, Experiment | BadInputError]:
    """Read each pinned run that is shown, by its link. One that cannot be read gives the reason."""
    read: dict[str, Experiment | BadInputError] = {}
    for link in Comparison.unpacked(workspace.shown_pins).pins:
        try:
            read[link] = read_link(link, workspace.tables).experiment
        except BadInputError as error:
            read[link] = error
    return read


def describe_pins(workspace: Workspace) -> list[Pin]:
    read, last = pinned_experiments(workspace), Comparison.unpacked(workspace.shown_pins).last_epoch
    differing = list(differences([link for link in read if isinstance(read[link], Experiment)]))
    return [
        {
            "letter": letter,
            "colour": colour,
            "link": link,
            "label": _label(each, differing) if isinstance(each, Experiment) else str(each),
            "last": last if isinstance(each, Experiment) else None,
        }
        for letter, colour, (link, each) in zip(LETTERS, RUN_COLOURS, read.items(), strict=False)
    ]


def _label(experiment: Experiment, keys: list[str]) -> str:
    phrases = [phrase for key in keys if (phrase := _phrase(experiment, key))]
    if len(phrases) > MOST_DIFFERENCES:
        phrases[MOST_DIFFERENCES:] = [f"and {len(phrases) - MOST_DIFFERENCES} more"]
    return ", ".join(phrases)


def _phrase(experiment: Experiment, key: str) -> str:
    """Word what the experiment has for this key of a link."""
    if key in SETTINGS:
        return describe_setting(key, getattr(experiment.settings, key))
    if key == "changes":
        return describe_changes(experiment.changes) if experiment.changes else "no changes"
    if key == "weights":
        return "given weights" if experiment.weights else "random weights"
    if key in ("own", "table") and experiment.own:
        return f"own data #{fingerprint(experiment.own)[:4]}"
    return ""
