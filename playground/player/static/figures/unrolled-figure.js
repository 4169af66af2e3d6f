// Draws a recurrent network once for each step. Every copy has the same weights.

import { Figure, named } from "./figure.js";
import { stepsOf } from "../core/recurrence.js";
import { strips, wireAt } from "./wires.js";
import { rounded, unitName } from "../core/words.js";
/** @import { Wire } from "./network-layout.js" */

const MOST_WIRES = 2500;

/**
 * Work out where each unit and each copy of each weight goes, in pixels from the top left.
 * @param {FigureSpec} figureSpec
 * @param {[number, number]} size
 * @param {number} scale
 */
function layOut({ sizes: [fed, units], sequence }, [width, height], scale) {
  const [left, margin] = [56 * scale, Math.min(44 * scale, height / 11)];
  const fitting = Math.min((width - left) / (105 * scale), MOST_WIRES / (units * fed));
  const steps = Math.min(Math.max(Math.floor(fitting), 2), sequence?.x.length ?? 0);
  const pitch = (width - left) / steps;
  const gap = (height - 4.2 * margin) / units;
  const side = Math.min(26 * scale, 0.62 * gap);
  const at = (/** @type {number} */ step, /** @type {Unit} */ { column, row }) => ({
    x: left + (step + 0.5 + 0.3 * (column - 1)) * pitch,
    y: [height - 0.9 * margin, 2 * margin + (row + 0.5) * gap, 0.8 * margin][column],
  });
  const hidden = Array.from({ length: units }, (_, row) => ({ column: 1, row }));
  const [input, output] = [0, 2].map((column) => ({ column, row: 0 }));
  /** @type {Wire[]} */
  const wires = [];
  const nodes = [];
  for (let step = 0; step < steps; step++) {
    nodes.push(...[input, ...hidden, output].map((unit) => ({ ...at(step, unit), step, unit })));
    for (const unit of hidden) {
      const { x, y } = at(step, unit);
      for (let source = 0; source < (step ? fed : 1); source++) {
        const from = source ? at(step - 1, hidden[source - 1]) : at(step, input);
        const [x0, y0] = source ? [from.x + side / 2, from.y] : [from.x, from.y - side / 2];
        wires.push({
          x0,
          y0,
          x1: x - side / 2,
          y1: y,
          index: unit.row * fed + source,
          unit,
          source,
        });
      }
      const to = at(step, output);
      const ends = { x0: x + side / 2, y0: y, x1: to.x, y1: to.y + side / 2 };
      wires.push({ ...ends, index: units * (fed + 1) + unit.row, unit: output, source: unit.row });
    }
    for (const unit of [...hidden, output]) {
      const { x, y } = at(step, unit);
      const index = unit === output ? units * (fed + 2) : units * fed + unit.row;
      const level = unit === output ? y - 0.8 * side : y + side / 2 + Math.min((gap - side) / 2, 5);
      wires.push({
        x0: x - side / 3,
        y0: level,
        x1: x + side / 3,
        y1: level,
        index,
        unit,
        source: null,
      });
    }
  }
  const names = ["input", "hidden", "output"].map((text, column) => {
    return { x: left / 2, y: at(0, { column, row: (units - 1) / 2 }).y, text };
  });
  const times = Array.from({ length: steps }, (_, step) => {
    const more = step === steps - 1 && steps < (sequence?.x.length ?? 0) ? " …" : "";
    return { x: at(step, input).x, y: height - 0.25 * margin, text: `t = ${step + 1}${more}` };
  });
  return {
    nodes,
    wires,
    side,
    labels: [...names, ...times],
    widest: Math.min(side / 4, 6 * scale),
  };
}

export class UnrolledFigure {
  /** @type {{figureSpec: FigureSpec, layout: ReturnType<typeof layOut>, frame: Frame | null} | null} */
  #shown = null;

  /**
   * @param {HTMLElement} panel
   * @param {{edit: (unit: Unit, source: number | null) => void}} on
   */
  constructor(panel, on) {
    const hover = () => this.#shown?.frame && this.show(this.#shown.frame);
    this.figure = new Figure(panel, { hover, unzoom: () => {} });
    this.figure.onClick(() => {
      const { node, wire } = this.#pointed();
      if (node?.unit.column) on.edit(node.unit, null);
      else if (wire) on.edit(wire.unit, wire.source);
    });
  }

  /** @param {FigureSpec} figureSpec */
  draw(figureSpec) {
    const [width, height] = this.figure.size;
    const layout = layOut(figureSpec, [width, height], this.figure.scale);
    this.#shown = { figureSpec, layout, frame: null };
    const xy = (/** @type {{x: number, y: number}[]} */ points) => {
      return { x: points.map(({ x }) => x), y: points.map(({ y }) => y) };
    };
    this.figure.draw(
      figureSpec,
      figureSpec.figures.network,
      ({ data, layout: { xaxis, yaxis } }) => {
        [xaxis.range, yaxis.range] = [
          [0, width],
          [height, 0],
        ];
        Object.assign(named(data, "frames"), xy(layout.nodes)).marker.size = layout.side;
        Object.assign(named(data, "labels"), xy(layout.labels), {
          text: layout.labels.map(({ text }) => text),
        });
      },
    );
    this.figure.title("Unrolled: the same weights at every time step");
    this.figure.describe(
      `The network of ${figureSpec.sizes[1]} hidden units, drawn once for each step.`,
    );
  }

  /** @param {Frame} frame */
  show(frame) {
    if (!this.#shown) return;
    const { figureSpec, layout } = this.#shown;
    this.#shown.frame = frame;
    const steps = stepsOf(figureSpec, frame);
    const valueOf = (/** @type {{step: number, unit: Unit}} */ { step, unit }) =>
      [[steps[step].x], steps[step].hidden, [steps[step].output]][unit.column][unit.row];
    const paths = strips(layout.wires, frame.parameters, layout.widest);
    // A unit is filled with a square whose area is the size of its output.
    for (const node of layout.nodes) {
      const value = valueOf(node);
      const half = (layout.side / 2) * Math.sqrt(Math.min(Math.abs(value), 1));
      const [x0, x1, y0, y1] = [node.x - half, node.x + half, node.y - half, node.y + half];
      paths[value < 0 ? "negative" : "positive"] +=
        `M${x0},${y1}L${x1},${y1}L${x1},${y0}L${x0},${y0}Z`;
    }
    const { node, wire } = this.#pointed();
    const copies = layout.wires.filter(({ index }) => index === wire?.index);
    this.figure.move({
      ...paths,
      copies: copies.map((c) => `M${c.x0},${c.y0}L${c.x1},${c.y1}`).join(""),
    });
    this.figure.plot.classList.toggle("clickable", Boolean(wire ?? node?.unit.column));
    if (wire) {
      const to = unitName(figureSpec, wire.unit);
      const from = wire.source === null ? null : { column: wire.unit.column - 1, row: wire.source };
      const value = `${from ? "w" : "bias θ"} = ${frame.parameters[wire.index]}`;
      this.figure.say([
        from ? `${unitName(figureSpec, from)} → ${to}` : to,
        value,
        "shared by every time step",
      ]);
    } else {
      const line =
        node &&
        `${unitName(figureSpec, node.unit)} at time step ${node.step + 1}: ${rounded(valueOf(node), 6)}`;
      this.figure.say(line ? [line] : []);
    }
  }

  #pointed() {
    const [layout, { pointer }] = [this.#shown?.layout, this.figure];
    if (!layout || !pointer) return { node: null, wire: null };
    const node = layout.nodes.find(
      ({ x, y }) => Math.max(Math.abs(x - pointer.x), Math.abs(y - pointer.y)) <= layout.side / 2,
    );
    return { node, wire: node ? null : wireAt(layout.wires, pointer) };
  }
}
