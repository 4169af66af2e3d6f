"""A sheet's rows as its file stores them, whatever the format."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

FORMAT_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')


class Percent(NamedTuple):
    """A number that is shown as a percentage."""

    fraction: float


class Padded(int):
    """A whole number that is shown with leading zeros, as an id may be."""

    digits = 0


def padded(value: object, shown: str) -> object:
    """Mark a whole number as `Padded` if its text, or its Excel format, is digits after a 0."""
    if type(value) is not int or not re.fullmatch(r"0\d+", shown):
        return value
    marked = Padded(value)
    marked.digits = len(shown)
    return marked


class Unsaved(NamedTuple):
    """A formula that was never calculated."""

    placeholder: object = None  # what the file holds in place of a result


class SheetRow(NamedTuple):
    line: int  # counted from 1
    values: Sequence[object]  # None for an empty cell
    is_hidden: bool
    merged_to: Mapping[int, int]  # for each column where a merged cell starts, its last line


class Sheet(NamedTuple):
    name: str
    is_visible: bool
    rows: Iterator[SheetRow]  # read only when asked for


def formatted(value: object, number_format: str) -> object:
    """Mark a number as a `Percent` if its Excel format multiplies it by 100, or as `Padded`."""
    if "%" not in number_format or isinstance(value, bool) or not isinstance(value, int | float):
        return padded(value, number_format)
    return Percent(value) if "%" in FORMAT_LITERALS.sub("", number_format) else value


def whole_if_possible(value: float) -> float:
    """Turn 2024.0 into 2024, as a spreadsheet shows it."""
    return int(value) if value.is_integer() else value
