// Builds markers that move, as shapes: Plotly moves those much faster than a trace's points.

/** @import { Figure } from "../figures/figure.js" */

/**
 * Plotly's symbols as polygons: corners, the first one's angle in degrees clockwise from the top,
 * and how far out every other corner lies.
 * @type {Record<string, [number, number, number]>}
 */
const POLYGONS = {
  diamond: [4, 0, 1],
  square: [4, 45, 1],
  "triangle-up": [3, 0, 1],
  "triangle-down": [3, 180, 1],
  "triangle-left": [3, 270, 1],
  "triangle-right": [3, 90, 1],
  cross: [8, 0, 0.45],
  x: [8, 45, 0.45],
  star: [10, 0, 0.45],
  pentagon: [5, 0, 1],
  hexagon: [6, 0, 1],
};

/**
 * Find how many of each axis's units one pixel of the usual type size covers.
 * @param {Figure} figure
 */
export function pixelSize({ plot, scale }) {
  const { width, height, margin, xaxis, yaxis } = plot.layout;
  return [
    (scale * (xaxis.range[1] - xaxis.range[0])) / (width - margin.l - margin.r),
    (scale * (yaxis.range[1] - yaxis.range[0])) / (height - margin.t - margin.b),
  ];
}

/**
 * Make the function that gives one marker's path at a place.
 * @param {Figure} figure
 * @param {string} symbol
 * @param {number} radius In pixels.
 * @returns {(x: number, y: number) => string}
 */
export function marker(figure, symbol, radius) {
  const [across, up] = pixelSize(figure);
  const [corners, turn, dent] = POLYGONS[symbol] ?? [radius > 4 ? 24 : 8, 0, 1];
  const reach = symbol in POLYGONS ? 1.25 * radius : radius; // so that all look about as large
  const offsets = Array.from({ length: corners }, (_, corner) => {
    const angle = 2 * Math.PI * (corner / corners + turn / 360);
    const out = reach * (corner % 2 ? dent : 1);
    return [out * across * Math.sin(angle), out * up * Math.cos(angle)];
  });
  return (x, y) => `M${offsets.map(([dx, dy]) => `${x + dx},${y + dy}`).join("L")}Z`;
}

/**
 * Make the function that gives the shapes of some groups of points.
 * @param {Figure} figure
 * @param {PointGroup[]} groups
 * @param {number} radius
 * @param {string} [rim] The colour of a filled point's edge. In a crowd, edges would hide the points.
 * @returns {(xs: ArrayLike<number>, ys: ArrayLike<number>) => Spec[]}
 */
export function pointShapes(figure, groups, radius, rim) {
  const drawn = groups.filter(({ rows }) => rows.length);
  const markers = drawn.map(({ symbol }) => marker(figure, symbol, radius));
  const width = Math.min(radius / 7, 1.2) * figure.scale;
  return (xs, ys) =>
    drawn.map(({ rows, colour, symbol }, k) => ({
      type: "path",
      name: "points",
      path: rows.map((row) => markers[k](xs[row], ys[row])).join(""),
      ...(symbol.endsWith("-open")
        ? { line: { color: colour, width: 2.5 * width } }
        : { line: { color: rim ?? colour, width }, fillcolor: colour, fillrule: "nonzero" }),
    }));
}
