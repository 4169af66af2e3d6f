"""JSON values packed small enough for a link: compressed, then in URL-safe base64."""

import json
import re
import zlib
from base64 import b64decode, urlsafe_b64encode
from itertools import accumulate
from typing import Any

from playground.errors import BadInputError

MAX_LINK_BYTES = 8000
MAX_UNPACKED_BYTES = 1_000_000
MAX_NESTING = 100
NOT_A_BRACKET = re.compile(rb'"(?:\\.|[^"\\]++)*+"?|[^"\[\]{}]++')  # a string, or other text


def to_base64(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")


def from_base64(text: str) -> bytes:
    return b64decode(text + "=" * (-len(text) % 4), altchars=b"-_", validate=True)


def damaged(name: str) -> BadInputError:
    return BadInputError(f"The link's value for {name} is damaged. Was the link cut short?")


def read_json(raw: bytes) -> Any:
    """Parse a user's JSON. Deep nesting is refused first: in a browser, it would crash Python."""
    brackets = NOT_A_BRACKET.sub(b"", raw)
    if max(accumulate(1 if each in b"[{" else -1 for each in brackets), default=0) > MAX_NESTING:
        raise ValueError(f"The JSON is nested over {MAX_NESTING} deep.")
    return json.loads(raw)  # given bytes, it reads past a byte-order mark


def pack(value: object, most: int = MAX_UNPACKED_BYTES) -> str:
    raw = json.dumps(value, separators=(",", ":"), allow_nan=False).encode()
    if len(raw) > most:
        raise BadInputError(
            f"A link holds up to {most / 1e6:g} MB once unpacked, and this is more."
        )
    return to_base64(zlib.compress(raw, level=9))


def unpack(name: str, text: str, most: int = MAX_UNPACKED_BYTES) -> Any:
    """Unpack the value of the link's key `name`. The caller must still check its shape."""
    inflater = zlib.decompressobj()
    try:
        raw = inflater.decompress(from_base64(text), most + 1)
        if len(raw) <= most and inflater.eof:
            return read_json(raw)
    except (ValueError, zlib.error) as error:
        raise damaged(name) from error
    if len(raw) > most:
        raise BadInputError(
            f"The link's value for {name} is over the limit of {most / 1e6:g} MB once unpacked."
        )
    raise damaged(name)
