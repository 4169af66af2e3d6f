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
    """Escape users' text: all punctuation, and whatever else Markdown would still read."""
    broken = FOUND_LATER.sub(WORD_JOINER, " ".join(text.split()))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", broken)


def percent(share: float) -> str:
    """Format a share, rounded down as in the player, so that 100% means all."""
    return f"{floor(share * 1000 + 1e-9) / 10:g}%"


def capitalised(words: str) -> str:
    """Capitalise the first letter. Unlike `str.capitalize`, this leaves RMSE as it is."""
    return words[:1].upper() + words[1:]
