"""Declare a value once. Widgets, validation, links and the reference page all read it from here."""

from dataclasses import dataclass, field, fields
from typing import Any

from playground.values.kinds import Kind


@dataclass(frozen=True)
class Declaration:
    kind: Kind
    neutral: Any  # what a versioned link means by leaving it out: frozen for ever
    label: str
    help: str
    live: bool  # changing it continues the run
    added: bool  # it came after the first release, so links leave out its neutral value


def declare(
    kind: Kind, neutral: Any, label: str, sentence: str, *, live: bool = False, added: bool = False
) -> Any:
    """Make a dataclass field that carries its declaration."""
    declaration = Declaration(kind, neutral, label, sentence, live, added)
    return field(default=neutral, metadata={"declaration": declaration})


def declarations(declared: type[Any]) -> dict[str, Declaration]:
    return {each.name: each.metadata["declaration"] for each in fields(declared) if each.metadata}
