"""Sentences of advice that name only the controls which the page shows."""

from playground.analysis.symptoms import Symptoms
from playground.data.features import FEATURES

SAFE_ETA = 0.03
WAYS_BACK = {"timeline": "Rewind", "restart": "Restart"}


def try_these(seen: Symptoms, **cures: str) -> str:
    """A sentence of those cures whose control the page shows. Empty if it shows none."""
    shown = {*seen.controls, *("features" for name in seen.controls if name in FEATURES)}
    offered = [cure for control, cure in cures.items() if cure and control in shown]
    return f"Try {', or '.join(offered)}." if offered else ""


def if_shown(seen: Symptoms, control: str, advice: str) -> str:
    return advice if control in seen.controls else ""


def smaller_eta(eta: float) -> str:
    """A learning rate worth trying when this one has proved too large."""
    return f"{max(min(eta / 10, SAFE_ETA), 1e-6):.1g}"


def go_back_and_try(cure: str, controls: tuple[str, ...]) -> str:
    """Advice on η for a run that has gone wrong, with whichever ways back the page shows."""
    if "eta" not in controls:
        return ""
    return f"{ways}, and try {cure}." if (ways := _ways_back(controls)) else f"Try {cure}."


def _ways_back(controls: tuple[str, ...]) -> str:
    return " or ".join(word for control, word in WAYS_BACK.items() if control in controls)


def after_overshooting(seen: Symptoms, cure: str) -> str:
    """If η has been lowered already, the harm was done before that."""
    earlier = (phase for phase in seen.run.experiment.phases if phase.first < seen.epoch)
    if seen.settings.eta > SAFE_ETA or all(p.settings.eta <= seen.settings.eta for p in earlier):
        return go_back_and_try(cure, seen.controls)
    return f"{ways}, to undo the larger η." if (ways := _ways_back(seen.controls)) else ""
