// Prepares a drawing as the handwritten digits were prepared: it is fitted to a box of 32 × 32 dots,
// and the inked dots are counted in blocks of 4 × 4. The sizes here are measured from the data.

const BOX = 32;
const BLOCK = 4;
const WIDTH = 20; // a digit of the data is as tall as the box, and about this wide
const USUAL_INK = 313; // the data's median count of inked dots, which is much the same for every digit
const MOST_STRETCH = 1.5; // across, so that the wobble in a 1 does not become its shape
const PEN = { thinnest: 1.5, thickest: 5, step: 0.25 }; // its radius, in dots

/** @typedef {{x: number, y: number}[]} Stroke In any unit, with y running down. */

/**
 * Turn strokes into 8 × 8 pixels from 0 to 1, row by row, with as thick a pen as the data's.
 * @param {Stroke[]} strokes
 */
export function pixelsOf(strokes) {
  let dots = new Uint8Array(0);
  for (let radius = PEN.thinnest; radius <= PEN.thickest; radius += PEN.step) {
    dots = inked(fitted(strokes, radius), radius);
    if (dots.reduce((sum, dot) => sum + dot, 0) >= USUAL_INK) break;
  }
  const side = BOX / BLOCK;
  const pixels = new Float64Array(side * side);
  dots.forEach((dot, at) => {
    const [row, column] = [Math.floor(at / BOX / BLOCK), Math.floor((at % BOX) / BLOCK)];
    pixels[row * side + column] += dot / BLOCK ** 2;
  });
  return pixels;
}

/**
 * Scale the strokes into the middle of the box, leaving room for the pen.
 * @param {Stroke[]} strokes
 * @param {number} radius
 */
function fitted(strokes, radius) {
  const [across, down] = /** @type {const} */ (["x", "y"]).map((axis) => {
    const values = strokes.flat().map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, size: high - low };
  });
  const tall = (BOX - 2 * radius) / (Math.max(down.size, across.size / 2) || 1);
  const wide = Math.min((WIDTH - 2 * radius) / across.size, MOST_STRETCH * tall);
  return strokes.map((stroke) =>
    stroke.map(({ x, y }) => ({
      x: BOX / 2 + (x - across.middle) * wide,
      y: BOX / 2 + (y - down.middle) * tall,
    })),
  );
}

/**
 * Mark each dot of the box that the pen passes over.
 * @param {Stroke[]} strokes
 * @param {number} radius
 */
function inked(strokes, radius) {
  const dots = new Uint8Array(BOX * BOX);
  const press = (/** @type {number} */ x, /** @type {number} */ y) => {
    for (let row = Math.ceil(y - radius - 0.5); row + 0.5 <= y + radius; row++) {
      const reach = Math.sqrt(Math.max(radius ** 2 - (row + 0.5 - y) ** 2, 0));
      dots.fill(1, row * BOX + Math.round(x - reach), row * BOX + Math.round(x + reach));
    }
  };
  for (const stroke of strokes) {
    stroke.forEach((to, i) => {
      const from = stroke[i - 1] ?? to;
      const steps = Math.ceil(2 * Math.hypot(to.x - from.x, to.y - from.y)) || 1;
      for (let step = 1; step <= steps; step++) {
        press(from.x + ((to.x - from.x) * step) / steps, from.y + ((to.y - from.y) * step) / steps);
      }
    });
  }
  return dots;
}
