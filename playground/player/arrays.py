"""Writes arrays of numbers for the player."""

from base64 import b64encode

from playground.nn.arrays import Array


def as_base64(values: Array) -> str:
    """Encode the values, row by row, as float64."""
    return b64encode(values.astype("<f8").tobytes()).decode()
