"""The network during one update: the part in use is lit, and shows the numbers known so far."""

from collections.abc import Sequence
from dataclasses import dataclass

import plotly.graph_objects as go

from playground.analysis.step.notation import Names, NumberFormatter
from playground.analysis.step.stages import Step
from playground.analysis.step.worked_step import WorkedStep
from playground.experiment.changes import Place, places
from playground.figures.style import (
    CHANGE,
    HIDDEN_AXIS,
    INK,
    NEGATIVE,
    NEUTRAL,
    POSITIVE,
    Spec,
    plain,
    short,
)
from playground.workspace.walkthrough import Walkthrough

MOST_EDGES = 400  # a larger network draws only the edges of the units in use
MOST_LABELS = 4  # a taller layer labels only its chosen unit
MOST_COLUMNS = 5  # a deeper network labels only the hidden layer in hand
PALE, DUSK = "#eef0f4", "#3a3835"


def chip(x: float, y: float, text: str, **more: object) -> Spec:
    """Make a label on its own background, which reads over lines and in both themes."""
    font = {"color": INK["light"]}
    return {"x": x, "y": y, "text": text, "showarrow": False, "bgcolor": PALE, "font": font, **more}


def dim_chips(figure: go.Figure) -> None:
    """Dim the labels, since pale ones glare on a dark page."""
    figure.update_annotations(selector={"bgcolor": PALE}, bgcolor=DUSK, font_color=INK["dark"])


@dataclass(frozen=True)
class Diagram:
    """The network's diagram at one stage.

    A marker's `customdata` is a `Place`'s name. A unit goes by the name of its bias.
    """

    step: WorkedStep
    walk: Walkthrough
    answers: bool  # False while this stage's numbers are hidden

    def figure(self) -> go.Figure:
        columns, lit = len(self.sizes), self._lit_edges()
        edges = [place for place in places(self.step.before) if place.source is not None]
        if len(edges) > MOST_EDGES:
            chosen = {layer: self.walk.units.get(layer, 0) for layer in range(columns)}
            edges = [edge for edge in edges if edge.unit == chosen[edge.layer] or edge in lit]
        traces = [
            self._lines(edges, {"color": "rgba(138,144,156,0.45)", "width": 1}),
            self._lines(
                [e for e in lit if self._weight(e) >= 0], {"color": POSITIVE, "width": 2.5}
            ),
            self._lines([e for e in lit if self._weight(e) < 0], {"color": NEGATIVE, "width": 2.5}),
            self._handles(edges),
            *map(self._units, range(columns)),
        ]
        labels = [label for column in range(columns) for label in self._unit_labels(column)]
        beside = 50 + 7 * self.walk.digits  # pixels for the outer labels, however narrow the page
        layout = {
            "xaxis": {**HIDDEN_AXIS, "range": [-0.08 * (columns - 1), 1.08 * (columns - 1)]},
            "yaxis": {**HIDDEN_AXIS, "range": [1.03, -0.03]},
            "margin": {"l": beside, "r": beside, "t": 0, "b": 0},
            "annotations": [*self._weight_labels(edges, lit), *labels],
        }
        return go.Figure(traces, {**layout, "showlegend": False})

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.step.before.sizes

    @property
    def names(self) -> Names:
        return Names(self.step.problem, self.sizes)

    def _number(self, value: float) -> str:
        return NumberFormatter(self.walk.digits if len(self.sizes) <= 3 else 3).number(value)

    def _height(self, column: int, row: int) -> float:
        return (row + 0.5) / self.sizes[column]

    # Weights

    def _weight(self, place: Place) -> float:
        applied = self.walk.stage.step >= Step.APPLY and self.answers
        network = self.step.after if applied else self.step.before
        return float(network.layers[place.layer].weights[place.unit, place.source])

    def _lit_edges(self) -> list[Place]:
        """Return the weights that this stage's formula uses."""
        stage, (layer, unit, source) = self.walk.stage, self.walk.place
        if stage.step is Step.OUTPUT:
            return [Place(layer, unit, i) for i in range(self.sizes[layer])]
        if stage.layer is not None and layer + 2 < len(self.sizes):
            return [Place(layer + 1, k, unit) for k in range(self.sizes[layer + 2])]
        return [self.walk.place] if stage.is_about_a_weight and source is not None else []

    def _point(self, edge: Place, along: float) -> tuple[float, float]:
        start, end = (
            self._height(edge.layer, edge.source or 0),
            self._height(edge.layer + 1, edge.unit),
        )
        return edge.layer + along, start + along * (end - start)

    def _lines(self, edges: list[Place], line: Spec) -> Spec:
        ends = [p for e in edges for p in (self._point(e, 0), self._point(e, 1), (None, None))]
        return {**_scatter(ends), "mode": "lines", "line": line, "hoverinfo": "skip"}

    def _handles(self, edges: list[Place]) -> Spec:
        """Draw a dot on each edge, to click or point at."""
        return {
            **_scatter([self._point(edge, 0.36) for edge in edges]),
            "marker": {"size": 5 if len(edges) < 60 else 2, "color": NEUTRAL},
            "customdata": [edge.name for edge in edges],
            "hovertext": [
                f"{plain(self.names.weight(e))}: {self._number(self._weight(e))}" for e in edges
            ],
        }

    def _weight_labels(self, edges: list[Place], lit: list[Place]) -> list[Spec]:
        """Label every weight of a tiny network, or else the few in use, where edges lie apart."""
        if len(self.sizes) <= 3 and max(self.sizes) <= 2:
            labelled, along = edges, 0.36
        else:
            labelled = lit if len(lit) <= MOST_LABELS else []
            along = 0.4 if self.walk.stage.step is Step.OUTPUT else 0.6
        return [chip(*self._point(e, along), self._number(self._weight(e))) for e in labelled]

    # Units

    def _is_lit(self, column: int, row: int) -> bool:
        if self.walk.stage.step in (Step.ERROR, Step.REPEAT):
            return column == (len(self.sizes) - 1 if self.walk.stage.step is Step.ERROR else 0)
        return (column - 1, row) == self.walk.place[:2]

    def _known(self, column: int, row: int) -> list[str]:
        """Return the numbers worked out for this unit so far."""
        stage, p, layer = self.walk.stage, self.walk.example, column - 1
        in_hand = layer == stage.layer
        if (
            stage.step is Step.OUTPUT
            and layer >= (stage.layer or 0)
            and not (in_hand and self.answers)
        ):
            return []
        known = [self._number(self.step.outputs[column][p, row])]
        if stage.step is Step.ERROR and column == len(self.sizes) - 1:
            known.append(f"y = {self._number(self.step.y[p, row])}")
        reached = layer >= (stage.layer or 0) and (self.answers or not in_hand)
        if stage.step >= Step.DIRECTION and reached:
            known.append(f"δ = {self._number(self.step.deltas[layer][p, row])}")
        return known

    def _units(self, column: int) -> Spec:
        rows = range(self.sizes[column])
        colours = [CHANGE if self._is_lit(column, row) else PALE for row in rows]
        size = max(min(24, 200 // len(rows)), 4)
        return {
            **_scatter([(column, self._height(column, row)) for row in rows]),
            "marker": {"size": size, "color": colours, "line": {"color": NEUTRAL, "width": 1}},
            "customdata": [Place(column - 1, row).name if column else "" for row in rows],
            "hovertext": [
                "<br>".join([plain(self.names.unit(column, row)), *self._known(column, row)])
                for row in rows
            ],
        }

    def _unit_labels(self, column: int) -> list[Spec]:
        rows, last = list(range(self.sizes[column])), len(self.sizes) - 1
        if 0 < column < last and last >= MOST_COLUMNS and column - 1 != self.walk.place.layer:
            return []
        if len(rows) > MOST_LABELS * (2 if column in (0, last) else 1):
            rows = [self.walk.units.get(column - 1, 0)] if column else []
        left, right = {"xanchor": "right", "xshift": -14}, {"xanchor": "left", "xshift": 14}
        # A hidden unit's output goes above it, and its δ below if there is room.
        sides: list[Spec] = [{"yshift": 22}, right if len(rows) > 2 else {"yshift": -22}]
        labels = []
        for row in rows:
            known, y = self._known(column, row), self._height(column, row)
            if column == 0:
                labels.append(chip(0, y, f"{short(self.names.unit(0, row))} = {known[0]}", **left))
            elif column == last:
                text = f"{short(self.names.output(row))} = {'<br>'.join(known)}".removesuffix(" = ")
                labels.append(chip(column, y, text, align="left", **right))
            elif known and self.sizes[column] > MOST_LABELS:  # no room above or below
                labels.append(chip(column, y, ", ".join(known), **right))
            else:
                labels += [
                    chip(column, y, t, **side) for t, side in zip(known, sides, strict=False)
                ]
        return labels


def _scatter(points: Sequence[tuple[float | None, float | None]]) -> Spec:
    """Make markers that look the same whether or not one of them has been clicked."""
    x, y = [point[0] for point in points], [point[1] for point in points]
    steady = {"marker": {"opacity": 1}}
    return {"x": x, "y": y, "mode": "markers", "hoverinfo": "text", "unselected": steady}
