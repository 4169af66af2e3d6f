"""Finding a link's table again in the file or the cells that the user gives."""

from collections.abc import Callable
from functools import cache, partial

from playground.data.dataset import Dataset
from playground.data.tables.origin import possible_readings, read_origin
from playground.data.tables.reader import Table, read
from playground.data.tables.selection import select_again
from playground.errors import BadInputError


def reopen(
    source: bytes | str,
    origin: str,
    fingerprint: str,
    progress: Callable[[float], object] = lambda _share: None,
) -> tuple[Table, Dataset]:
    """Read `source` as the origin says. The fingerprint settles what the origin leaves open."""
    readings, choices = possible_readings(origin), read_origin(origin)[1]
    attempts = [(source, reading) for reading in readings]
    if isinstance(source, str):  # version 1 read pasted cells as this file, and not always rightly
        as_file = source.encode("utf-8-sig", "replace")
        attempts += [(as_file, reading) for reading in readings if reading.encoding]
    errors = []
    for content, reading in attempts:
        table = cache(partial(read, content, reading, progress))
        try:
            dataset = select_again(table, choices, fingerprint)
        except BadInputError as error:
            errors.append(error)
        else:
            return table(), dataset
    raise errors[0]
