"""What goes into a link for someone else: this moment, an exercise, or a student's hand-in."""

from dataclasses import replace

from playground.data.own import fingerprint
from playground.experiment.changes import Weights
from playground.experiment.desk import Desk
from playground.experiment.links import Link, write_link

ON_ITS_OWN = {"compare": "", "present": False, "lesson": "", "lesson_step": 1}


def this_moment(desk: Desk, *, with_table: bool, with_comparison: bool) -> Link:
    own = desk.experiment.own
    view = replace(
        desk.view,
        play=False,
        compare=desk.view.compare if with_comparison else "",
        shared_table=fingerprint(own) if own and with_table else "",
    )
    return Link(desk.experiment, view)


def exercise(moment: Link, *, restart: bool, **set_out: object) -> Link:
    """The moment with a title, a note, a goal or fewer controls. The teacher's desk keeps none.

    It leaves any open lesson behind, whose Next and Leave would take away the goal.
    """
    experiment, view = moment.experiment, moment.view.but(**ON_ITS_OWN, **set_out)
    if restart:
        return Link(experiment.restarted(view.epoch), view.but(epoch=0))
    return Link(experiment, view)


def hand_in(desk: Desk, *, with_table: bool) -> Link:
    """The run up to the epoch on screen, with its weights, which a replay might round otherwise."""
    experiment, view = this_moment(desk, with_table=with_table, with_comparison=False)
    epoch = desk.run.seek(view.epoch)
    reached = Weights(epoch, tuple(desk.run.snapshot(epoch).model.parameters.tolist()))
    experiment = experiment.up_to(epoch).with_weights(reached)
    return Link(experiment, view.but(epoch=epoch, **ON_ITS_OWN))


def whole_link(shared: Link) -> str:
    """Refuses, rather than leave anything out or write a link too long for a desk to open."""
    Desk(*shared)
    return write_link(*shared)
