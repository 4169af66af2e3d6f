import assert from "node:assert/strict";
import { test } from "node:test";

import { zeroLine } from "../../playground/player/static/core/contour.js";
import { corners, pathThrough } from "../../playground/player/static/core/path.js";

const AXIS = Array.from({ length: 41 }, (_, i) => i / 10 - 2);

function contourOf(f) {
  return zeroLine(Float64Array.from(AXIS.flatMap((y) => AXIS.map((x) => f(x, y)))), AXIS, AXIS);
}

function lengthOf({ xs, ys }) {
  return xs.slice(1).reduce((sum, x, i) => sum + Math.hypot(x - xs[i], ys[i + 1] - ys[i]), 0);
}

test("a plane crosses zero along one straight line, from edge to edge", () => {
  const [line, ...others] = contourOf((x, y) => y - 0.5 * x - 0.03);
  assert.deepEqual(others, []);
  line.xs.forEach((x, i) => assert.ok(Math.abs(line.ys[i] - 0.5 * x - 0.03) < 1e-12));
  assert.ok(Math.abs(lengthOf(line) - Math.hypot(4, 2)) < 1e-9);
});

test("a cone crosses zero along a closed circle, 2πr long", () => {
  const [circle, ...others] = contourOf((x, y) => Math.hypot(x, y) - 1.23);
  assert.deepEqual(others, []);
  assert.deepEqual([circle.xs[0], circle.ys[0]], [circle.xs.at(-1), circle.ys.at(-1)]);
  assert.ok(Math.abs(lengthOf(circle) - 2 * Math.PI * 1.23) < 0.01);
});

test("a hyperbola has two pieces, and values of one sign have none", () => {
  assert.equal(contourOf((x, y) => x * y - 0.333).length, 2);
  assert.deepEqual(
    contourOf((x) => x * x + 1),
    [],
  );
});

test("a path goes through the chosen points in order", () => {
  assert.equal(pathThrough([0, 1, 2], [5, 6, 7]), "M0,5L1,6L2,7");
  assert.equal(pathThrough([0, 1, 2], [5, 6, 7], [0, 2]), "M0,5L2,7");
});

test("a simplified line keeps its corners, even where it turns back on itself", () => {
  assert.deepEqual(corners([0, 1, 2, 2, 2], [0, 0, 0, 1, 2], 0.1), [0, 2, 4]);
  assert.deepEqual(corners([0, 5, 2], [0, 0, 0], 0.1), [0, 1, 2]);
});

test("a simplified line keeps its spikes and stays within the tolerance", () => {
  const xs = [...Array(400).keys()];
  const ys = xs.map((x) => 200 * Math.exp(-x / 40) + (x === 250 ? 1 : 0));
  const kept = corners(xs, ys, 0.15);
  assert.ok([0, 250, 399].every((index) => kept.includes(index)));
  assert.ok(kept.length < 40);
  for (const x of xs.slice(1)) {
    const [from, to] = [kept.findLast((each) => each < x), kept.find((each) => each >= x)];
    const drawn = ys[from] + ((ys[to] - ys[from]) * (x - from)) / (to - from);
    const steepness = Math.hypot(1, 5 * Math.exp(-x / 40));
    assert.ok(Math.abs(drawn - ys[x]) / steepness < 0.17);
  }
});
