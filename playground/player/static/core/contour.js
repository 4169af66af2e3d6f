// Finds the line along which a grid of values crosses zero (marching squares).

/**
 * Trace the line, and return the xs and ys of each of its pieces.
 * @param {Float64Array} values Row by row.
 * @param {number[]} xs
 * @param {number[]} ys
 */
export function zeroLine(values, xs, ys) {
  const links = crossings(values, xs.length, ys.length);
  const pieces = [];
  const ends = [...links.keys()].filter((side) => links.get(side)?.length === 1);
  for (const start of [...ends, ...links.keys()]) {
    if (!links.get(start)?.length) continue;
    /** @type {number | undefined} */
    let side = start;
    /** @type {{xs: number[], ys: number[]}} */
    const piece = { xs: [], ys: [] };
    pieces.push(piece);
    while (side !== undefined) {
      const [from, down] = [side >> 1, side & 1];
      const [row, column] = [Math.floor(from / xs.length), from % xs.length];
      const share = values[from] / (values[from] - values[from + (down ? xs.length : 1)]);
      const x = down ? xs[column] : xs[column] + share * (xs[column + 1] - xs[column]);
      const y = down ? ys[row] + share * (ys[row + 1] - ys[row]) : ys[row];
      piece.xs.push(x);
      piece.ys.push(y);
      /** @type {number | undefined} */
      const next = links.get(side)?.pop();
      const back = next === undefined ? undefined : links.get(next);
      back?.splice(back.indexOf(side), 1);
      side = next;
    }
  }
  return pieces;
}

/**
 * Find the cell sides that the line joins. Side 2p runs right from point p; side 2p + 1 runs down.
 * @param {Float64Array} values
 * @param {number} width
 * @param {number} height
 */
function crossings(values, width, height) {
  /** @type {Map<number, number[]>} */
  const links = new Map();
  for (let p = 0; p < width * (height - 1); p++) {
    if (p % width === width - 1) continue;
    const [a, b] = [values[p] > 0, values[p + 1] > 0];
    const [c, d] = [values[p + width] > 0, values[p + width + 1] > 0];
    if (a === b && b === c && c === d) continue;
    const sides = [];
    if (a !== b) sides.push(2 * p);
    if (b !== d) sides.push(2 * (p + 1) + 1);
    if (c !== d) sides.push(2 * (p + width));
    if (a !== c) sides.push(2 * p + 1);
    for (const [i, side] of sides.entries()) {
      links.set(side, [...(links.get(side) ?? []), sides[i ^ 1]]);
    }
  }
  return links;
}
