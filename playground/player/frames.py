"""Builds frames. Each is one epoch's parameters, metrics and status sentence."""

import numpy as np

from playground.analysis.attempts import attempt
from playground.analysis.diagnosis.status import status
from playground.experiment.running.run import Run
from playground.experiment.settings import MAX_EPOCHS
from playground.experiment.view import PLAIN_VIEW, View
from playground.nn.arrays import Array
from playground.nn.trainer import epoch_masks
from playground.player.arrays import as_base64
from playground.player.inside.panels import readings
from playground.player.protocol.frames import Frames

SLICE_SECONDS = 0.05
LEAP_SECONDS = 0.07
SLICE_BYTES = 300_000


def next_frames(
    run: Run, first: int, count: int, known: int, view: View = PLAIN_VIEW, share: float = 1.0
) -> Frames:
    """Return up to `count` frames from `first` on: as many as one slice of time allows.

    The player already has the metrics of `known` epochs. A busy server gives a `share` of a slice.
    """
    count = max(min(count, SLICE_BYTES // run.architecture.parameters.nbytes), 1)
    parameters = run.parameters(first, count, share * SLICE_SECONDS)
    if not parameters and run.stop_reason and first > run.last_epoch:
        first = run.last_epoch  # asked for a frame past the end
        parameters = run.parameters(first, 1, SLICE_SECONDS)
    if parameters and not run.stop_reason and first + len(parameters) > run.last_epoch:
        run.seek(run.last_epoch + 1)  # only the next epoch shows whether the run diverges here
    return packed(run, dict(enumerate(parameters, first)), known, view)


def leap(run: Run, after: int, known: int, view: View = PLAIN_VIEW) -> Frames:
    """Train as far as one slice of time allows, and give only the frame reached."""
    if after + 1 < run.last_epoch:  # already trained: retrain in strides, so that it still moves
        return next_frames(
            run, min(after + max(run.last_epoch // 60, 1), run.last_epoch), 1, known, view
        )
    return next_frames(run, run.seek(MAX_EPOCHS, LEAP_SECONDS), 1, known, view)


def dropped_units(run: Run, epoch: int) -> list[list[int]]:
    """List each hidden layer's dropped units, for the first example that trains after a frame."""
    masks = next(epoch_masks(run.architecture, [1], run.recipe(epoch)))
    return [np.flatnonzero(mask[0] == 0).tolist() for mask in masks if run.architecture.can_learn]


def packed(run: Run, frames: dict[int, Array], known: int, view: View = PLAIN_VIEW) -> Frames:
    """Encode the frames, and the metrics from epoch `known` on, for the player."""
    history = run.history
    statuses = (status(run, epoch, each, view) for epoch, each in frames.items())
    return {
        "epochs": list(frames),
        "parameters": as_base64(np.array(list(frames.values()))),
        "statuses": [(tone, text, cure.label if cure else "") for tone, text, cure in statuses],
        "met": [[each.is_met(attempt(run, epoch)) for each in view.goal] for epoch in frames],
        "dropped": [dropped_units(run, epoch) for epoch in frames],
        "readings": readings(run, view, frames, [view.panel]),
        "known": min(known, len(history)),
        "rows": len(history[known:]),
        "history": as_base64(history[known:]),
        "ended": run.stop_reason if len(history) > run.last_epoch else None,
    }
