"""Text for the page. Streamlit reads Markdown in labels, captions and messages."""

import re
from math import floor

WORD_JOINER = "\u2060"  # invisible
# Addresses, :emoji: and arrows such as -> are found after escapes are removed.
FOUND_LATER = re.compile(
    r"(?<=:)(?=//|[\w+-]+:)|(?<=\w@)(?=\w)|(?<=\bwww)(?=\.)|(?<=[-<>~])(?=[-=>]>?(?:\s|$))",
    re.IGNORECASE,
)


def plain(text: str) -> str:
    """Users' text stays text: escape all punctuation, and break up what would still be read."""
    broken = FOUND_LATER.sub(WORD_JOINER, " ".join(text.split()))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", broken)


def percent(share: float) -> str:
    """Rounded down, as in the player, so that 100% means all."""
    return f"{floor(share * 1000 + 1e-9) / 10:g}%"


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves RMSE as it is."""
    return words[:1].upper() + words[1:]
