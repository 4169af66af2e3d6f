"""Tasks on sequences, which need memory. Each has a preset that learns it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.random import RandomState

from playground.data.coding import Input, Scaling, class_targets
from playground.data.dataset import Column, Dataset
from playground.data.problem import Examples, Problem
from playground.errors import BadInputError
from playground.nn.arrays import Array
from playground.nn.randomness import Purpose, stream

MAX_LENGTH = 30
DECIMAL_COMMAS = re.compile(r"([-−]?\d+(,\d+)?[;\s]+)+[-−]?\d+(,\d+)?")  # such as 0,1 0,2
MAX_TYPED = 64
SEQUENCES = 128  # to train on, and as many to test on
WAVE_STEP = 0.9  # radians from one value of the wave to the next


def _bits(random: RandomState, length: int) -> Array:
    """Make strings of bits.

    Short strings are all there, equally often. Longer ones are drawn at random.
    """
    if 2**length > SEQUENCES:
        return random.randint(0, 2, (SEQUENCES, length)).astype(float)
    numbers = random.permutation(SEQUENCES)[:, None]
    return ((numbers >> np.arange(length)) & 1).astype(float)  # each number's binary digits


def _waves(random: RandomState, length: int) -> Array:
    phase, height = random.uniform((0, 0.5), (2 * np.pi, 1), (SEQUENCES, 2)).T
    waves: Array = height[:, None] * np.sin(phase[:, None] + WAVE_STEP * np.arange(length))
    return waves


def _delayed(x: Array, delay: int) -> Array:
    return np.pad(x, ((0, 0), (delay, 0)))[:, : x.shape[1]]


def _next_value(x: Array, _delay: int) -> Array:
    """Compute the next value of a sine wave at each step.

    Two values of a sine wave fix the next. At the first step, the best guess stands in.
    """
    following: Array = 2 * np.cos(WAVE_STEP) * x - _delayed(x, 1)
    following[:, 0] /= 2
    return following


@dataclass(frozen=True)
class Task:
    label: str
    help: str
    sample: Callable[[RandomState, int], Array]  # (sequences, steps)
    answer: Callable[[Array, int], Array]  # the targets for some sequences and a delay
    classes: int  # 0 for a regression
    preset: Mapping[str, object]

    @property
    def outputs(self) -> tuple[str, ...]:
        """The output units that suit it."""
        return ("logistic", "linear") if self.classes else ("linear", "tanh")


BITS = {"hidden": (8,), "eta": 0.1, "batch": 16, "epochs": 150}

TASKS = {
    "parity": Task(
        "Running parity",
        "Say whether the number of ones so far is odd.",
        _bits,
        lambda x, _: x.cumsum(axis=1) % 2,
        2,
        BITS,
    ),
    "echo": Task(
        "Echo",
        "Repeat each bit a few time steps later.",
        _bits,
        _delayed,
        2,
        {**BITS, "length": 8, "epochs": 100},
    ),
    "wave": Task(
        "Next value of a wave",
        "Predict each value from those before it.",
        _waves,
        _next_value,
        0,
        {**BITS, "output": "linear", "loss": "squared", "length": 10, "eta": 0.03, "epochs": 100},
    ),
}


@dataclass(frozen=True, eq=False)
class SequenceProblem(Problem):
    """A sequence task, ready for a network.

    Examples are (sequences, steps, 1). The test sequences are twice as long.
    """

    task: Task
    delay: int

    @classmethod
    def of(cls, name: str, *, length: int, delay: int, output: str, seed: int) -> Self:
        task, parts = TASKS[name], []
        first_scored = delay if name == "echo" else 1
        for index, steps in enumerate((length, 2 * length)):
            x = task.sample(stream(seed, Purpose.SAMPLE, index), steps)
            y = task.answer(x, delay)
            y = class_targets(y, 2, output) if task.classes else y[..., None]
            parts.append(Examples(np.arange(SEQUENCES), x[..., None], y, first_scored))
        train, test = parts
        dataset = Dataset(
            train.x.reshape(-1, 1),
            task.answer(train.x[..., 0], delay).reshape(-1, 1),
            (Column("x"),),
            classes=tuple(str(k) for k in range(task.classes)),
        )
        inputs, unscaled = (Input("x"),), Scaling.none(1)
        return cls(dataset, inputs, unscaled, unscaled, output, train, test, task, delay)

    def answer(self, predict: Callable[[Array], Array], rows: Array) -> Array:
        """Compute the outputs: each row is a sequence, and gets one output a step."""
        if rows.ndim != 2 or not rows.size:
            raise BadInputError(f"The inputs must have shape (sequences, steps), not {rows.shape}.")
        return predict(rows[..., None])[..., -1]

    def typed(self, text: str) -> Array:
        """Read a sequence as someone typed it. With no text, return the first test sequence."""
        if not self.classifies and DECIMAL_COMMAS.fullmatch(text.strip()):
            text = text.replace(",", ".")
        words = text.replace(",", " ").replace(";", " ").replace("−", "-").split()
        if not words:
            return self.test.x[0, :, 0]
        if self.classifies:
            words = list("".join(words))
        if len(words) > MAX_TYPED:
            raise BadInputError(f"A sequence may have up to {MAX_TYPED} values, not {len(words)}.")
        return np.array([self._value(word) for word in words])

    def _value(self, word: str) -> float:
        wanted = "0s and 1s" if self.classifies else "numbers from −2 to 2, with spaces between"
        refusal = BadInputError(f"The sequence must be {wanted}, not {word[:20]!r}.")
        try:
            value = float(word)
        except ValueError as error:
            raise refusal from error
        if not (value in (0, 1) if self.classifies else abs(value) <= 2):
            raise refusal
        return value
