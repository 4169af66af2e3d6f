"""The kind of the `columns` setting, which says which of a table's inputs the network gets."""

from typing import Any

from playground.data.own import MAX_INPUTS
from playground.values.kinds import Kind, Whole

EVERY_COLUMN = "all"


class ColumnNumbers(Kind):
    """`all`, or some of the table's input columns, counted from 1 and kept in order."""

    accepts = f"all, or one or more column numbers from 1 to {MAX_INPUTS}, such as 1,3"

    def convert(self, value: Any) -> tuple[int, ...] | str | None:
        if isinstance(value, str):
            if value.lower() == EVERY_COLUMN:
                return EVERY_COLUMN
            value = value.split(",")
        numbers: set[Any] = {Whole(1, MAX_INPUTS).convert(number) for number in value}
        return tuple(sorted(numbers)) if numbers and None not in numbers else None

    def spell(self, value: tuple[int, ...] | str) -> str:
        return value if isinstance(value, str) else ",".join(map(str, value))
