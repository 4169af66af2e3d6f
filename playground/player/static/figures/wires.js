// Draws weights as strips: the colour is the sign, and the width grows with the size.

/** @typedef {{x0: number, y0: number, x1: number, y1: number, index: number}} Segment */

const MOST_IN_MOTION = 1200;
const HALF_WIDTH_AT = 3; // the weight that is drawn half as wide as the widest can be

/**
 * Build the strips as the paths of the figure's three edge shapes. Filling closes each outline.
 * @param {Segment[]} wires `index` is the place of each one's weight among the parameters.
 * @param {Float64Array} parameters
 * @param {number} widest In pixels.
 */
export function strips(wires, parameters, widest) {
  const paths = { zero: "", negative: "", positive: "" };
  const at = (/** @type {number} */ x, /** @type {number} */ y) =>
    `${Math.round(x * 20) / 20},${Math.round(y * 20) / 20}`;
  for (const { x0, y0, x1, y1, index } of wires) {
    const weight = parameters[index];
    const size = Math.abs(weight);
    const width = widest * (0.05 + (0.95 * size) / (size + HALF_WIDTH_AT));
    const stretch = width / 2 / Math.hypot(x1 - x0, y1 - y0);
    const [dx, dy] = [(y0 - y1) * stretch, (x1 - x0) * stretch];
    paths[weight > 0 ? "positive" : weight < 0 ? "negative" : "zero"] +=
      `M${at(x0 + dx, y0 + dy)}L${at(x1 + dx, y1 + dy)}L${at(x1 - dx, y1 - dy)}L${at(x0 - dx, y0 - dy)}`;
  }
  return paths;
}

/**
 * Pick the wires of the largest weights, if there are too many to draw them all in motion.
 * @param {Segment[]} wires
 * @param {Float64Array} parameters
 */
export function strongest(wires, parameters) {
  if (wires.length <= MOST_IN_MOTION) return wires;
  const least = parameters.map(Math.abs).sort()[parameters.length - MOST_IN_MOTION];
  return wires.filter(({ index }) => Math.abs(parameters[index]) > least);
}

/**
 * Find the wire under a point, if any is within a few pixels.
 * @template {Segment} T
 * @param {T[]} wires
 * @param {{x: number, y: number}} point
 */
export function wireAt(wires, { x, y }) {
  let nearest = null;
  let least = 7;
  for (const wire of wires) {
    const [dx, dy] = [wire.x1 - wire.x0, wire.y1 - wire.y0];
    const along = ((x - wire.x0) * dx + (y - wire.y0) * dy) / (dx * dx + dy * dy);
    const share = Math.max(Math.min(along, 1), 0);
    const distance = Math.hypot(wire.x0 + share * dx - x, wire.y0 + share * dy - y);
    if (distance < least) [nearest, least] = [wire, distance];
  }
  return nearest;
}
