import assert from "node:assert/strict";
import { test } from "node:test";

import { along, strongest, wireAt } from "../../playground/player/static/figures/wires.js";

const CURVE = { x0: 0, y0: 0, x1: 100, y1: 200, index: 0, curved: true };

test("a point along a curved wire is on the cubic Bézier curve with level handles", () => {
  const bezier = (t, [a, b, c, d]) =>
    (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t * t * c + t ** 3 * d;
  for (const t of [0, 0.2, 0.5, 0.9, 1]) {
    const { x, y } = along(CURVE, t);
    assert.ok(Math.hypot(x - bezier(t, [0, 50, 50, 100]), y - bezier(t, [0, 0, 200, 200])) < 1e-9);
  }
});

test("the pointer finds a curved wire on its curve, and not on the straight line", () => {
  assert.equal(wireAt([CURVE], along(CURVE, 0.2)), CURVE);
  assert.equal(wireAt([CURVE], { x: 20, y: 40 }), null);
});

test("of too many wires the largest weights are kept, and those near the cut are narrowed", () => {
  const parameters = Float64Array.of(0.1, -3, 1, 1.1, 0.5);
  const wires = [...parameters.keys()].map((index) => ({ index }));
  const [large, near, ...others] = strongest(wires, parameters, 2);
  assert.deepEqual([large, near.index, others], [{ index: 1, shown: 1 }, 3, []]);
  assert.ok(Math.abs(near.shown - 0.4) < 1e-9);
  assert.equal(strongest(wires, parameters, 5), wires);
});
