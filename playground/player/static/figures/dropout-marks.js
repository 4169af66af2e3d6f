// Shows dropout on a network: which units one real training example left out.
//
// Each frame brings another mask. Drawing them all would flash, so while the run plays one is held
// for a moment, and the key says which epoch it is from.

import { part, write } from "../dom.js";
/** @import { Figure } from "./figure.js" */

const HOLD_MILLISECONDS = 1200;

export class DropoutMarks {
  /** @type {number[][]} */
  #dropped = [];
  #since = -Infinity;

  /** @param {HTMLElement} panel The network's, which has the key. */
  constructor(panel) {
    this.key = part(panel, "dropout-key");
  }

  /** Let go of the mask that is held, which may be another network's. */
  forget() {
    this.#since = -Infinity;
  }

  /**
   * Take this frame's mask, unless the last one is still held.
   * @param {Pick<Frame, "epoch" | "dropped">} frame
   * @param {boolean} playing
   * @param {number} now In milliseconds.
   */
  follow({ epoch, dropped }, playing, now = performance.now()) {
    const isHeld = playing && now - this.#since < HOLD_MILLISECONDS;
    if (isHeld && dropped.length === this.#dropped.length) return;
    [this.#dropped, this.#since] = [dropped, now];
    const next = (epoch + 1).toLocaleString("en");
    write(this.key, dropped.length ? `✕ dropped for the first example of epoch ${next}` : "");
  }

  /** Tell whether a unit has dropped out. @param {Unit} unit */
  has({ column, row }) {
    return this.#dropped[column - 1]?.includes(row) ?? false;
  }

  /**
   * Tell whether an edge leads into or out of a dropped unit.
   * @param {{unit: Unit, source: number | null}} wire
   */
  cuts({ unit, source }) {
    return (
      this.has(unit) || (source !== null && this.has({ column: unit.column - 1, row: source }))
    );
  }

  /**
   * Build the shapes that fade these tiles and cross them out.
   * @param {Figure} figure
   * @param {{x: number, y: number, side: number}[]} tiles Each one's centre and size.
   */
  shapes({ paper, scale, plot }, tiles) {
    if (!tiles.length) return [];
    const veils = tiles.map(({ x, y, side }) => {
      const [left, right, top, bottom] = [x - side / 2, x + side / 2, y - side / 2, y + side / 2];
      return `M${left},${top}H${right}V${bottom}H${left}Z`;
    });
    const crosses = tiles.map(({ x, y, side }) => {
      const r = Math.min(0.3 * side, 9 * scale);
      return `M${x - r},${y - r}L${x + r},${y + r}M${x - r},${y + r}L${x + r},${y - r}`;
    });
    const line = { width: 1.3 * scale, color: plot.layout.template.layout.font.color };
    return [
      { type: "path", path: veils.join(""), fillcolor: paper, opacity: 0.8, line: { width: 0 } },
      { type: "path", name: "crosses", path: crosses.join(""), opacity: 0.7, line },
    ];
  }
}
