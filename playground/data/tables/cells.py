"""What one cell holds: a number as people write them, a word, or nothing."""

import re
from math import isfinite
from typing import NamedTuple

MISSING = frozenset(
    {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "\\N"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!"}
)
# In a column of text these could be names, such as the classes + and -.
MISSING_NUMBER = frozenset({"-", "--", "–", "—", ".", "..", "na", "n.a.", "none", "missing"})
LONGEST_NUMBER = 60
PLAIN_DECIMAL = re.compile(r"-?[0-9]+\.(?:[0-9]{1,2}|[0-9]{4,})")  # 1.234 could be 1,234
LOOK_ALIKES = str.maketrans("−–－＋．，％", "---+.,%")
ACCOUNTANTS_MINUS = re.compile(r"^\((.+)\)$|^(.+)-$")  # (2.5) and 2.5-
UNIT = re.compile(r"^([-+]?)([$€£¥₹]) ?| ?([$€£¥₹%])$")


def _pattern(mark: str, groups: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{groups}]\d\d)*(?:[{groups}]\d{{3}})+)"
    return re.compile(rf"[-+]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?")


WITH_POINT, WITH_COMMA = _pattern(".", ", '’"), _pattern(",", ". '’")
POINT_TO_PLAIN, COMMA_TO_PLAIN = str.maketrans("", "", ", '’"), str.maketrans(",", ".", ". '’")


class Number(NamedTuple):
    """A cell's value for each decimal mark that fits it. 1,234 fits both, and they disagree."""

    by_mark: dict[str, float]
    unit: str

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.by_mark.values())) > 1

    def value(self, mark: str) -> float:
        return self.by_mark.get(mark, next(iter(self.by_mark.values())))


def number(cell: str) -> Number | None:
    if len(cell) > LONGEST_NUMBER:
        return None
    if PLAIN_DECIMAL.fullmatch(cell):  # most cells of a large table, so they skip the rest
        return Number({".": float(cell)}, "")
    cell, unit = cell.translate(LOOK_ALIKES), ""
    if found := ACCOUNTANTS_MINUS.search(cell):
        cell = found.expand(r"-\1\2")
    if found := UNIT.search(cell):
        cell, unit = UNIT.sub(r"\1", cell, count=1), found[2] or found[3]
    by_mark = {}
    if WITH_POINT.fullmatch(cell):
        by_mark["."] = float(cell.translate(POINT_TO_PLAIN))
    if WITH_COMMA.fullmatch(cell) and not cell.endswith(","):
        by_mark[","] = float(cell.translate(COMMA_TO_PLAIN))
    return Number(by_mark, unit) if by_mark and all(map(isfinite, by_mark.values())) else None


def unambiguous(digits: str) -> str:
    """Spell a stored number so that it is never in doubt: 1.234 becomes 1.2340."""
    found = number(digits)
    return digits + "0" if found and found.is_ambiguous else digits


def is_gap(cell: str) -> bool:
    """Tell whether this is how people mark a missing number."""
    return cell in MISSING or cell.lower() in MISSING_NUMBER


def is_word(cell: str) -> bool:
    return not is_gap(cell) and number(cell) is None
