import assert from "node:assert/strict";
import { test } from "node:test";

import { pixelsOf } from "../../playground/player/static/digits/ink.js";

const stroke = (...points) => points.map(([x, y]) => ({ x, y }));
const ink = (pixels) => 16 * pixels.reduce((sum, each) => sum + each, 0);
const ZIGZAG = stroke([0, 0], [5, 0], [0, 8], [5, 8]);

test("a drawing's place and size make no difference", () => {
  const moved = ZIGZAG.map(({ x, y }) => ({ x: 4 * x + 16, y: 4 * y - 8 }));
  assert.deepEqual(pixelsOf([moved]), pixelsOf([ZIGZAG]));
});

test("a drawing fills the height, leaves the sides empty, and has as much ink as the data", () => {
  const pixels = pixelsOf([ZIGZAG]);
  assert.ok(ink(pixels.slice(0, 8)) > 0 && ink(pixels.slice(56)) > 0);
  assert.equal(ink(pixels.filter((_, at) => at % 8 === 0 || at % 8 === 7)), 0);
  assert.ok(ink(pixels) >= 313 && ink(pixels) < 368);
});

test("a dot and a level line give pixels from 0 to 1", () => {
  for (const drawing of [stroke([3, 3]), stroke([0, 1], [9, 1])]) {
    const pixels = pixelsOf([drawing]);
    assert.ok(ink(pixels) > 0 && pixels.every((each) => each >= 0 && each <= 1));
  }
});
