"""Checks that each hand-in of a personal exercise was made for the student who sent it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias
from unicodedata import category, normalize

from playground.experiment.experiment import Experiment
from playground.experiment.personal import is_made_for, name_key, seeds_of

LONGEST_NAME = 5  # words, when it is only part of a cell or of a file's name
JOINED_CELLS = 8  # two of a row's first cells may hold a name between them

Column: TypeAlias = tuple[int, ...]  # one column, or two that hold a name between them


class Claim(NamedTuple):
    """One row of the class."""

    labels: tuple[str, ...]  # its cells, or the name of its file or folder
    student: str = ""  # the name in its hand-in
    experiment: Experiment | None = None


class Ownership(NamedTuple):
    kind: Literal["own", "other", "shared"] = "own"
    remark: str = ""


class Fit(NamedTuple):
    """How well a name fits a row."""

    votes: int  # how many students have their own name in that column
    is_whole: bool  # it is the whole cell


OWN, NO_FIT = Ownership(), Fit(-1, False)


def ownerships(claims: Sequence[Claim]) -> list[Ownership]:
    """Judge each row by its hand-in's seeds, and by which row the name in it belongs to."""
    register = _Register(claims)
    return [register.judge(row) if c.experiment else OWN for row, c in enumerate(claims)]


class _Register:
    """Finds the rows that a name fits."""

    def __init__(self, claims: Sequence[Claim]) -> None:
        self.claims = claims
        self.senders: dict[str, list[int]] = defaultdict(list)  # by the name that has their seeds
        for row, claim in enumerate(claims):
            if claim.experiment and is_made_for(claim.experiment, claim.student):
                self.senders[name_key(claim.student)].append(row)
        self._by_data_seed = {seeds_of(key)[1]: rows[0] for key, rows in self.senders.items()}
        self._places: dict[str, list[tuple[int, Column, bool]]] = defaultdict(list)
        for row, claim in enumerate(claims):
            for words, column, is_whole in _names_in(claim.labels):
                for spelling in _spellings(words):
                    self._places[spelling].append((row, column, is_whole))
        # The id 7 may be another row's score too. The column that fits most students decides.
        self._votes = Counter(
            column
            for row, claim in enumerate(claims)
            for column in {column for at, column, _ in self._fits(claim.student) if at == row}
        )

    def _fits(self, student: str) -> list[tuple[int, Column, bool]]:
        return [
            place for each in _spellings(_words(student)) for place in self._places.get(each, ())
        ]

    def judge(self, row: int) -> Ownership:
        claim = self.claims[row]
        senders = self.senders.get(name_key(claim.student), [])
        if row not in senders:
            return Ownership("other", self._wrong_seeds(claim))
        if not any(claim.labels):  # a bare link is whoever's it says
            return OWN
        fits: dict[int, Fit] = {}
        for at, column, is_whole in self._fits(claim.student):
            fits[at] = max(fits.get(at, NO_FIT), Fit(self._votes[column], is_whole))
        has_owner = any(fits.get(at, NO_FIT) > fits.get(row, NO_FIT) for at in senders)
        if row not in fits:
            has_owner |= any(self._is_sure(claim.student, fit) for fit in fits.values())
        made = f"It was made for “{claim.student}”"
        if has_owner:  # the sender may read the remark, so it quotes nothing of that row
            return Ownership("other", f"{made}, who is another student in the list.")
        if row in fits:
            return OWN
        if any(self.claims[at].labels != claim.labels for at in senders):
            return Ownership("shared", f"{made}, as was another, and no sender has that name.")
        return Ownership("own", f"{made}, which is not a name in this row.")

    def _is_sure(self, student: str, fit: Fit) -> bool:
        """Tell whether a fit is more than chance. One word may be a nickname, or a score."""
        words = _words(student)
        is_one_word = len(words) == 1 and (words[0].isalpha() or words[0].isdigit())
        is_usual_column = 2 * fit.votes >= len(self.senders)
        if is_one_word:
            return is_usual_column and (fit.is_whole or words[0].isdigit())
        return is_usual_column or fit.is_whole

    def _wrong_seeds(self, claim: Claim) -> str:
        assert claim.experiment
        source = self._by_data_seed.get(claim.experiment.settings.data_seed)
        if source is not None and is_made_for(claim.experiment, self.claims[source].student):
            return f"It has the seeds of “{self.claims[source].student}”, under another name."
        if not claim.student:
            return "It has no name, so it did not come from your link."
        return f"Its seeds are not those of “{claim.student}”: the name or a seed was changed."


def _words(text: str) -> list[str]:
    """Split a name at spaces and punctuation, without case, accents or a number's leading zeros."""
    letters = (each for each in normalize("NFKD", text) if not "\u0300" <= each <= "\u036f")
    spaced = "".join(
        " " if category(each)[0] in "PZS" or each.isspace() else each for each in letters
    )
    return [re.sub(r"^0+(?=\d+$)", "", key) for word in spaced.split() if (key := name_key(word))]


def _spellings(words: list[str]) -> set[str]:
    """Join a name's words in each order that a list may have them. Numbers keep their order."""
    orders = [words]
    if not any(word.isdigit() for word in words):
        orders += [sorted(words), words[-1:] + words[:-1]]
    return {"".join(order) for order in orders if order}


def _names_in(labels: Sequence[str]) -> Iterator[tuple[list[str], Column, bool]]:
    """Yield whatever in a row could be a name, with its column, and whether it fills it."""
    cells = [(column, words) for column, label in enumerate(labels) if (words := _words(label))]
    for column, words in cells:
        yield words, (column,), True
        for start in range(len(words)):
            for end in range(start + 1, min(start + LONGEST_NAME, len(words)) + 1):
                yield words[start:end], (column,), False
    names = [cell for cell in cells[:JOINED_CELLS] if not "".join(cell[1]).isdigit()]
    for (left, first), (right, second) in combinations(names, 2):
        yield first + second, (left, right), True
