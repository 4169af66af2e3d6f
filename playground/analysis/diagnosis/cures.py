"""A cure: advice that one click carries out. It goes back to an epoch and sets values there."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from playground.experiment.experiment import Experiment
from playground.experiment.settings import LIVE
from playground.nn.activations import ACTIVATIONS

WORDING = {
    "eta": "η = {:.3g}",
    "alpha": "α = {:.3g}",
    "batch": "batch size {}",
    "strength": "strength {:.3g}",
    "dropout": "dropout {:.3g}",
    "decay": "no decay of η",
    "init": "Glorot weights",
    "output": "a {} output",
    "scale": "standardised data",
}


class Cure(NamedTuple):
    epoch: int  # 0 is a restart
    values: Mapping[str, Any]  # by the settings' names

    @property
    def label(self) -> str:
        """The words on its button."""
        if not self.values:
            return f"Go back to epoch {self.epoch} and drop the later changes"
        start = f"Go back to epoch {self.epoch} and use" if self.epoch else "Restart with"
        return f"{start} {in_words(self.values)}"

    def applied(self, experiment: Experiment, shown_epoch: int) -> Experiment:
        """Return the cured experiment.

        Like Restart, a cure at epoch 0 keeps the settings on screen.
        """
        if self.epoch == 0:
            return experiment.restarted(shown_epoch).edited(0, **self.values)[0]
        # Where dropping the harmful change brings a value back, no new change is recorded.
        others = (
            c for c in experiment.changes if c.epoch != self.epoch or c.name not in self.values
        )
        earlier = replace(experiment, changes=tuple(others))
        settings = earlier.settings_at(self.epoch)
        new = {name: x for name, x in self.values.items() if x != getattr(settings, name)}
        return earlier.changed(self.epoch, **new)


def offer(controls: tuple[str, ...], epoch: int, **values: Any) -> Cure | None:
    """Return the cure, if a person could do the same with the controls that are shown."""
    if not set(values or ["edit_weights"]) <= set(controls):
        return None
    if not values.keys() <= set(LIVE):  # such a setting restarts the run by itself
        return Cure(0, values)
    if "timeline" in controls:
        return Cure(epoch, values)
    return Cure(0, values) if values and "restart" in controls else None


def in_words(values: Mapping[str, Any]) -> str:
    """Spell some settings for a sentence: "η = 0.03 and α = 0.9"."""
    return " and ".join(
        ACTIVATIONS[value].label if name == "activation" else WORDING[name].format(value)
        for name, value in values.items()
    )
