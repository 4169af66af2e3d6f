// Works out where each unit, edge and label of the network goes, in pixels from the top left.

import { outputName, plotlyText } from "../core/words.js";
/** @import { Segment } from "./wires.js" */

/** @typedef {Segment & {unit: Unit, source: number | null}} Wire A bias has no source. */

export class NetworkLayout {
  /**
   * @param {FigureSpec} figureSpec
   * @param {[number, number]} size
   * @param {number} scale
   */
  constructor(figureSpec, [width, height], scale) {
    const { sizes } = figureSpec;
    const outputs = Array.from({ length: sizes[sizes.length - 1] }, (_, k) =>
      outputName(figureSpec, k),
    );
    const room = (/** @type {string[]} */ names) =>
      Math.min(12 + 7 * scale * Math.max(...names.map((name) => name.length)), width / 5);
    const [left, right] = [room(figureSpec.inputs.map((input) => input.label)), room(outputs)];
    const heading = 26 * scale;
    const tallest = Math.max(...sizes);

    this.figureSpec = figureSpec;
    this.scale = scale;
    this.outputs = outputs;
    this.letters = Math.floor((width / 5 - 12) / (7 * scale));
    this.middle = (height + heading) / 2 - 4;
    const roomiest = (height - heading) / tallest;
    const across = (width - left - right) / sizes.length;
    /** A tile's side. */
    this.tile = Math.min(76 * scale, 0.68 * roomiest, 0.55 * across);
    /** A tile's side, and the distance from one to the next, in the pixels of their picture. */
    this.cells = Math.max(Math.min(Math.round(this.tile / 2), 30), 8);
    this.cellPitch = Math.floor(Math.min(roomiest / this.tile, 2.2) * this.cells);
    this.pitch = (this.cellPitch * this.tile) / this.cells;
    this.first = left + this.tile / 2;
    this.step = (width - left - right - this.tile) / (sizes.length - 1);
    this.widest = Math.min(this.tile / 4.5, 60 / Math.sqrt(tallest * 2), 14 * scale);
    this.units = sizes.flatMap((count, column) =>
      Array.from({ length: count }, (_, row) => ({ column, row })),
    );
    this.wires = this.#wires();
  }

  /** @param {Unit} unit */
  centre({ column, row }) {
    const y = this.middle + (row - (this.figureSpec.sizes[column] - 1) / 2) * this.pitch;
    return { x: this.first + column * this.step, y };
  }

  /** @param {{x: number, y: number}} point */
  unitAt({ x, y }) {
    const isUnder = (/** @type {Unit} */ unit) => {
      const centre = this.centre(unit);
      return Math.max(Math.abs(x - centre.x), Math.abs(y - centre.y)) <= this.tile / 2;
    };
    return this.units.find(isUnder) ?? null;
  }

  /** Place a wire for each parameter, in order. A bias is a short bar under its unit's tile. */
  #wires() {
    /** @type {Wire[]} */
    const wires = [];
    const half = this.tile / 2;
    const below = half + Math.min((this.pitch - this.tile) / 2, 10 * this.scale);
    for (let column = 1; column < this.figureSpec.sizes.length; column++) {
      const units = this.units.filter((unit) => unit.column === column);
      for (const unit of units) {
        const { x, y } = this.centre(unit);
        for (let source = 0; source < this.figureSpec.sizes[column - 1]; source++) {
          const from = this.centre({ column: column - 1, row: source });
          const ends = { x0: from.x + half, y0: from.y, x1: x - half, y1: y };
          wires.push({ ...ends, index: wires.length, unit, source });
        }
      }
      for (const unit of units) {
        const { x, y } = this.centre(unit);
        const ends = { x0: x - half / 2, y0: y + below, x1: x + half / 2, y1: y + below };
        wires.push({ ...ends, index: wires.length, unit, source: null });
      }
    }
    return wires;
  }

  /** Place the headings, the names of inputs and outputs, and θ beside each bias if it fits. */
  labels() {
    const { sizes, inputs } = this.figureSpec;
    const last = sizes.length - 1;
    const hidden = this.step > 70 * this.scale ? "hidden " : "";
    const labels = sizes.map((_, column) => {
      const text = last === 2 ? "hidden" : `${hidden}${column}`;
      const heading = column === 0 ? "inputs" : column === last ? "output" : text;
      return {
        x: this.centre({ column, row: 0 }).x,
        y: 10 * this.scale,
        text: heading,
        at: "center",
      };
    });
    for (const unit of this.pitch < 11 ? [] : this.units) {
      const { x, y } = this.centre(unit);
      const reach = this.tile / 2 + 4;
      if (unit.column === 0) {
        const text = plotlyText(inputs[unit.row].label, this.letters);
        labels.push({ x: x - reach, y, text, at: "left" });
      } else if (unit.column === last) {
        const text = plotlyText(this.outputs[unit.row], this.letters);
        labels.push({ x: x + reach, y, text, at: "right" });
      }
    }
    for (const { x0, y0, source } of this.tile < 44 * this.scale ? [] : this.wires) {
      if (source === null) labels.push({ x: x0 - 3, y: y0, text: "θ", at: "left" });
    }
    return {
      x: labels.map((label) => label.x),
      y: labels.map((label) => label.y),
      text: labels.map((label) => label.text),
      textposition: labels.map((label) => `middle ${label.at}`),
    };
  }
}
