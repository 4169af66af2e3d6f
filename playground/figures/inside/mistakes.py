"""The confusion matrix, and a regression's answers against the true values."""

from collections.abc import Sequence

from playground.data.dataset import padded_span
from playground.figures.inside import FRAMED, MARGINS
from playground.figures.live import blank_trace, figure, line
from playground.figures.style import CHANGE, CLASS_COLOURS, CLASS_GLYPHS, GRID, Spec, short
from playground.nn.arrays import Array

RIGHT, WRONG = CHANGE, "#c0569b"
LONGEST_NAME = 9


def confusion_figure(classes: Sequence[str]) -> Spec:
    """Make the empty matrix: a row for each true class, and a column for each answer."""
    count = len(classes)
    names = [
        f'<span style="color:{colour}">{glyph}</span> {short(name, LONGEST_NAME)}'
        for name, colour, glyph in zip(classes, CLASS_COLOURS, CLASS_GLYPHS, strict=False)
    ]
    room = 7 * min(max(map(len, classes)), LONGEST_NAME)  # pixels, for the longest name
    is_turned = count * (room + 18) > 260
    edges = {"tick0": 0.5, "dtick": 1, "showgrid": True, "gridcolor": GRID}
    axis = {
        **FRAMED,
        "tickvals": list(range(count)),
        "ticktext": names,
        "ticks": "",
        "minor": edges,
    }
    span = [-0.5, count - 0.5]
    answers = {"title": {"text": "the network's answer"}, "tickangle": -90 if is_turned else 0}
    return figure(
        [blank_trace("axes", "markers")],  # an axis needs a trace to be drawn
        (46 + room, 10, 6, 42 + room * is_turned),
        shapes=[],
        xaxis={**axis, **answers, "range": span},
        yaxis={**axis, "title": {"text": "true class"}, "range": span[::-1]},
        dragmode=False,
    )


def answers_figure(truths: Array, name: str) -> Spec:
    """Make the figure, with the line on which a right answer lies."""
    span = padded_span(truths, 0.12)
    right = {"x": span, "y": span, "line": {"color": RIGHT, "width": 2}}
    return figure(
        [blank_trace("right", "lines", **right)],
        MARGINS,
        shapes=[{**line("errors", width=1, color=WRONG), "opacity": 0.25}],
        xaxis={**FRAMED, "title": {"text": f"true value of {short(name, 30)}"}, "range": span},
        yaxis={**FRAMED, "title": {"text": "the network's answer"}, "range": span},
        dragmode=False,
    )
