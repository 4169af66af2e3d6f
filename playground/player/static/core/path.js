// Builds and simplifies SVG paths. Plotly takes time over every point of a path.

/**
 * Build the path of a line through some points.
 * @param {number[]} xs
 * @param {ArrayLike<number>} ys
 * @param {number[]} kept Which of them to use.
 */
export function pathThrough(xs, ys, kept = [...xs.keys()]) {
  return `M${kept.map((i) => `${xs[i]},${ys[i]}`).join("L")}`;
}

/**
 * Simplify a line (Douglas and Peucker): return the indexes of the points that it must keep.
 * @param {number[]} xs
 * @param {number[]} ys In the same units.
 * @param {number} tolerance
 */
export function corners(xs, ys, tolerance) {
  const kept = [0];
  const ends = [xs.length - 1];
  while (ends.length) {
    const [from, to] = [kept[kept.length - 1], ends[ends.length - 1]];
    const [dx, dy] = [xs[to] - xs[from], ys[to] - ys[from]];
    let [furthest, most] = [to, tolerance ** 2];
    for (let i = from + 1; i < to; i++) {
      const x = xs[i] - xs[from];
      const y = ys[i] - ys[from];
      const along = Math.max(Math.min((x * dx + y * dy) / (dx * dx + dy * dy) || 0, 1), 0);
      const gap = (x - along * dx) ** 2 + (y - along * dy) ** 2;
      if (gap > most) [furthest, most] = [i, gap];
    }
    if (furthest === to) kept.push(/** @type {number} */ (ends.pop()));
    else ends.push(furthest);
  }
  return kept;
}
