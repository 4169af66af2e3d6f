"""First guesses at what to learn from a table: the target, the task and the inputs."""

from playground.data.own import MAX_CLASSES, MAX_INPUTS
from playground.data.tables.origin import Choices
from playground.data.tables.reader import Table

TARGET_NAMES = ("target", "class", "label", "species", "outcome", "survived", "diagnosis")


def guess_target(table: Table) -> int:
    """A column named like a target, or else the last one that is suited."""
    reasons, every = table.flaws, range(len(table.names))
    suited = [index for index in every if index not in reasons] or list(every)
    named = [index for index in suited if table.names[index].lower() in TARGET_NAMES]
    return (named or suited)[-1]


def _has_classes(table: Table, targets: tuple[int, ...]) -> bool:
    """Text is classes, and so are two values, or a few whole numbers that each come often."""
    if len(targets) != 1:
        return False
    if table.is_text(targets[0]):
        return True
    values = table.column(targets[0]).dropna()
    few = values.nunique() <= min(MAX_CLASSES, len(values) / 3)
    return values.nunique() == 2 or (few and bool((values % 1 == 0).all()))


def switched_off(table: Table, targets: tuple[int, ...]) -> dict[int, str]:
    """The columns that do not start as inputs, each with the reason."""
    reasons = {index: why for index, why in table.flaws.items() if index not in targets}
    suited = [k for k in range(len(table.names)) if k not in reasons and k not in targets]
    return reasons | dict.fromkeys(suited[MAX_INPUTS:], f"past the limit of {MAX_INPUTS} inputs")


def guess_choices(table: Table, targets: tuple[int, ...]) -> Choices:
    others = {*targets, *switched_off(table, targets)}
    inputs = tuple(index for index in range(len(table.names)) if index not in others)
    return Choices(inputs, targets, _has_classes(table, targets))
