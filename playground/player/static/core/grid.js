// Evaluates a network over the plane of inputs, cell by cell from the top left.

import { encode, Pass } from "./forward.js";

/**
 * Build the whole input row for a point of the plane.
 * @param {FigureSpec} figureSpec
 * @param {number[]} point
 */
export function rowAt({ plane }, point) {
  const row = [...plane.rest];
  plane.axes.forEach(({ column }, axis) => (row[column] = point[axis]));
  return row;
}

export class Grid extends Pass {
  /**
   * @param {FigureSpec} figureSpec
   * @param {number} side Cells along each axis. A curve has one row of them.
   */
  constructor(figureSpec, side) {
    const [[left, right], [bottom, top]] = figureSpec.plane.spans;
    const centres = Array.from({ length: side }, (_, cell) => (cell + 0.5) / side);
    const xs = centres.map((share) => left + share * (right - left));
    const ys = figureSpec.plane.isCurve
      ? [0]
      : centres.map((share) => top - share * (top - bottom));
    const rows = ys.flatMap((y) => xs.map((x) => rowAt(figureSpec, [x, y])));
    super(figureSpec, encode(figureSpec.inputs, rows));
    this.side = side;
    this.xs = xs;
    this.ys = ys;
  }
}
