"""What the address that a visitor arrives at means."""

from playground.experiment.formats.query import keys_in_address, query_of


def arrival_link(pairs: list[tuple[str, str]], page: str) -> str:
    """Return the link for a query's keys. Sequences opens on a task, unless they name another."""
    pairs = keys_in_address(pairs)
    is_bare = dict(pairs).keys().isdisjoint({"task", "data", "v", "lesson"})
    return query_of([*pairs, ("task", "parity")] if is_bare and page == "sequences" else pairs)
