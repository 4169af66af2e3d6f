"""Entropy measures how spread out a column is. Information gain measures its relevance."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.data.dataset import Dataset
from playground.nn.arrays import Array

Groups = NDArray[np.intp]  # each row's group, counted from 0

ROWS_FOR_QUARTERS = 80  # five for each of a pair's 16 groups
LITTLE, MUCH = 0.1, 0.5  # shares of the target's entropy


class Worth(NamedTuple):
    """The entropy and information gain of one input or a pair, in bits."""

    names: tuple[str, ...]
    entropy: float
    gain: float


class Ranking(NamedTuple):
    target_entropy: float  # the most that any gain can be
    singles: list[Worth]  # best first
    pairs: list[Worth]
    trap: Worth | None  # a pair that tells much, though each of the two tells little: like XOR's


def entropy(groups: Groups) -> float:
    """H = −Σ p log₂ p."""
    counts = np.bincount(groups)
    shares = counts[counts > 0] / len(groups)
    return float(shares @ np.log2(1 / shares))


def gain(groups: Groups, target: Groups) -> float:
    """H(target) − H(target | input), which is H(target) + H(input) − H(both)."""
    return max(entropy(target) + entropy(groups) - entropy(together(groups, target)), 0.0)


def together(first: Groups, second: Groups) -> Groups:
    """Return a group for each combination of the two."""
    groups: Groups = first * (second.max() + 1) + second
    return groups


def parts_for(rows: int) -> int:
    """Choose how many parts numbers are cut into.

    With few rows, small parts would tell much by chance.
    """
    return 4 if rows >= ROWS_FOR_QUARTERS else 2


def grouped(values: Array, *, is_text: bool) -> Groups:
    """Put a column's values into groups.

    Text and a few numbers stay as they are. Other numbers are cut into equally full parts.
    """
    distinct, groups = np.unique(values, return_inverse=True)
    if is_text or len(distinct) <= 4:
        return groups
    parts = parts_for(len(values))
    cuts = np.quantile(values, np.arange(1, parts) / parts)
    # Ties at a cut go below it. At the largest value, that would leave nothing above.
    return np.searchsorted(np.minimum(cuts, distinct[-2]), values)


def rank(dataset: Dataset) -> Ranking:
    """Rank every input and every pair, by what they tell about the first target."""
    target = grouped(dataset.targets[:, 0], is_text=bool(dataset.classes))
    inputs = {
        column.name: grouped(values, is_text=bool(column.levels))
        for column, values in zip(dataset.columns, dataset.inputs.T, strict=True)
    }

    def worth(groups: Groups, *names: str) -> Worth:
        return Worth(names, entropy(groups), gain(groups, target))

    singles = [worth(groups, name) for name, groups in inputs.items()]
    pairs = [worth(together(inputs[a], inputs[b]), a, b) for a, b in combinations(inputs, 2)]
    for each in (singles, pairs):
        each.sort(key=lambda found: -found.gain)
    whole = entropy(target)
    weak = {single.names[0] for single in singles if single.gain < LITTLE * whole}
    traps = (pair for pair in pairs if weak.issuperset(pair.names) and pair.gain > MUCH * whole)
    return Ranking(whole, singles, pairs, next(traps, None))
