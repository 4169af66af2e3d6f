"""Numbers typed into controls: the range that each takes right now, and the edit that it makes."""

from dataclasses import replace
from math import ceil

from playground.data.drawing import DECIMALS
from playground.errors import BadInputError
from playground.experiment.settings import SETTINGS, SIZES, with_layers
from playground.nn.schedules import Schedule
from playground.values.kinds import Number, Whole
from playground.workspace.workspace import Workspace

LAYERS, UNITS = Whole(0, SIZES.layers), Whole(1, SIZES.units)


def kind_now(workspace: Workspace, name: str) -> Number | Whole:
    """Return a number setting's kind, narrowed to what the other settings leave room for."""
    kind, settings = SETTINGS[name].kind, workspace.settings
    assert isinstance(kind, Number | Whole)
    if isinstance(kind, Number):
        if name == "final_eta":  # decay never raises η
            return replace(kind, high=float(f"{_remaining(workspace).start:.10g}"))
    elif settings.task == "echo" and name == "delay":
        return replace(kind, high=settings.length - 1)
    elif settings.task == "echo" and name == "length":
        return replace(kind, low=settings.delay + 1)
    return kind


def factor_kind(workspace: Workspace) -> Number:
    """Return the decay factors that lead to a final η within its range."""
    schedule = _remaining(workspace)
    least = replace(schedule, final=kind_now(workspace, "final_eta").low).factor
    return Number(ceil(least * 1e10) / 1e10, 1)


def set_factor(workspace: Workspace, factor: float) -> None:
    """Set the final η to the one that this decay factor leads to."""
    final = _remaining(workspace).final_for(factor)
    least = kind_now(workspace, "final_eta").low  # which a rounded factor may just miss
    workspace.edit(final_eta=max(final, least))


def _remaining(workspace: Workspace) -> Schedule:
    """Return the schedule that a new final η would start at the epoch on screen."""
    schedule = workspace.experiment.phase_at(workspace.epoch).schedule
    return replace(schedule, start=schedule.eta(workspace.epoch), first=workspace.epoch)


def coordinate(label: str, value: float) -> float:
    """Return a typed point's coordinate, unless a drawing would have to round it."""
    if round(value, DECIMALS) != value:
        raise BadInputError(f"{label} must have at most {DECIMALS} decimals, not {value}.")
    return value


def set_layers(workspace: Workspace, layers: int) -> None:
    workspace.edit(hidden=with_layers(workspace.settings.hidden, layers))


def set_units(workspace: Workspace, units: int, layer: int) -> None:
    workspace.edit(
        hidden=[units if i == layer else n for i, n in enumerate(workspace.settings.hidden)]
    )
