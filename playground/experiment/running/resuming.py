"""Resuming a stopped run, by a change that relaxes the rule which stopped it."""

from playground.experiment.running.run import Run
from playground.experiment.settings import MAX_EPOCHS, Settings

SWITCHED_OFF = {"tolerance": "tolerance", "plateau": "patience"}  # the setting behind each reason


def changes_to_resume(run: Run) -> dict[str, object]:
    """Return the change that lets a stopped run go on. Empty if none can."""
    epoch, changes = run.last_epoch, dict[str, object]()
    if run.stop_reason not in ("epochs", *SWITCHED_OFF) or epoch == MAX_EPOCHS:
        return changes
    settings = run.experiment.settings_at(epoch)
    if run.stop_reason in SWITCHED_OFF:
        changes[SWITCHED_OFF[run.stop_reason]] = 0
    if epoch >= settings.epochs:
        changes["epochs"] = _longer(epoch)
        if settings.decay != "none":  # η has run down: without a new schedule nothing would move
            changes["eta"] = settings.eta
    return changes


def values_after_resuming(name: str, settings: Settings) -> list[int]:
    """Return the other values that this setting can come to by pressing Play, again and again."""
    if name != "epochs":
        return [0] if name in SWITCHED_OFF.values() else []
    limits = [_longer(settings.epochs)]
    while limits[-1] < MAX_EPOCHS:
        limits.append(_longer(limits[-1]))
    return limits


def _longer(epochs: int) -> int:
    return min(2 * epochs, MAX_EPOCHS)
