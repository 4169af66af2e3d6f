"""Packed values fit a URL, and cannot unpack into more than 1 MB."""

import json
import re
import zlib

import pytest

from playground.errors import BadInputError
from playground.values.packing import pack, read_json, to_base64, unpack


def test_a_value_survives_in_characters_that_a_url_leaves_alone():
    value = {"猫": [0.1 + 0.2, None, "a&b=c"], "many": list(range(300))}
    assert re.fullmatch(r"[\w-]+", pack(value), re.ASCII)
    assert unpack("own", pack(value)) == value


def test_exactly_1_mb_is_the_most_in_either_direction():
    most = "a" * 999_998  # and two quotes
    assert unpack("own", pack(most)) == most
    with pytest.raises(BadInputError, match="1 MB"):
        pack(most + "a")
    with pytest.raises(BadInputError, match="own is over the limit of 1 MB"):
        unpack("own", to_base64(zlib.compress(f'"{most}a"'.encode())))


@pytest.mark.parametrize(
    "text",
    ["", "é", pack([1, 2, 3])[:-3], to_base64(b"plain"), to_base64(zlib.compress(b"[" * 9999))],
)
def test_damaged_text_is_refused_by_its_key(text):
    with pytest.raises(BadInputError, match="own is damaged"):
        unpack("own", text)


def test_deep_nesting_is_refused_but_brackets_in_text_are_not():
    with pytest.raises(ValueError, match="nested over 100 deep"):
        read_json(b"[" * 101 + b"]" * 101)
    deepest = b"[" * 100 + b"]" * 100
    assert read_json(deepest) == json.loads(deepest)
    words = ["[" * 200, '\\"' + "{" * 200, "\\"]
    assert read_json(json.dumps(words).encode()) == words
