"""The Landscape panel: a ball that rolls over the loss."""

from collections.abc import Callable
from math import floor, nan

import numpy as np

from playground.analysis.inside.landscape import Landscape, landscape, stable_eta
from playground.analysis.inside.trajectory import Work, caveats, trajectory_around
from playground.experiment.running.run import Run
from playground.experiment.view import View
from playground.figures.inside.landscape import HIGH_GROUND, heights, landscape_figure
from playground.nn.arrays import Array
from playground.nn.model import Model
from playground.player.arrays import as_base64
from playground.player.protocol.inside import Survey

LABEL = "Landscape"


def is_offered(run: Run) -> bool:
    return run.architecture.can_learn


def survey(run: Run, view: View, epoch: int) -> Work[Survey]:
    trajectory = yield from trajectory_around(run, epoch)
    land = yield from landscape(trajectory)
    sentence = " ".join([_sentence(land), *caveats(run)])
    return {
        "panel": "landscape",
        "views": [{"label": "", "sentence": sentence, "figure": landscape_figure(land)}],
        "lastEpoch": trajectory.cut_at,
        "across": land.across.tolist(),
        "up": land.up.tolist(),
        "losses": as_base64(land.losses),
        "heights": as_base64(heights(land.losses)),
        "size": (float(land.size[0]), float(land.size[1])),
        "origin": as_base64(land.origin),
        "directions": as_base64(land.directions),
        "epochs": trajectory.epochs,
        "path": as_base64(land.path.T),
        "colour": HIGH_GROUND,
    }


def reader(run: Run, view: View) -> Callable[[int, Model], Array]:
    return lambda epoch, _model: np.array([stable_eta(run, epoch) or nan])


def _sentence(land: Landscape) -> str:
    if len(land.origin) == 2:
        return "The ball rolls down the loss for every w and θ; more purple is more loss."
    return (
        f"One slice of the loss over {len(land.origin):,} weights and biases (more purple is more "
        f"loss), with the ball as their shadow: it shows {floor(100 * land.share + 1e-9)}% of the "
        "path's spread."
    )
