import assert from "node:assert/strict";
import { test } from "node:test";
import { DropoutMarks } from "../../playground/player/static/figures/dropout-marks.js";

const frame = (epoch, ...dropped) => ({ epoch, dropped });

function marksWithKey() {
  const key = { textContent: "" };
  return [new DropoutMarks({ querySelector: () => key }), key];
}

test("a mask is held while playing, and the key names its epoch", () => {
  const [marks, key] = marksWithKey();
  const dropped = () => [0, 1, 2].filter((row) => marks.has({ column: 1, row }));
  marks.follow(frame(4, [0]), true, 0);
  marks.follow(frame(5, [1]), true, 500);
  assert.deepEqual(dropped(), [0]);
  assert.match(key.textContent, /epoch 5$/);
  marks.follow(frame(60, [2]), true, 2000);
  assert.deepEqual(dropped(), [2]);
  marks.follow(frame(61, [0, 1]), false, 2001);
  assert.deepEqual(dropped(), [0, 1]);
  assert.match(key.textContent, /epoch 62$/);
});

test("switching dropout off clears the marks at once", () => {
  const [marks, key] = marksWithKey();
  marks.follow(frame(4, [0]), true, 0);
  marks.follow(frame(5), true, 1);
  assert.equal(marks.has({ column: 1, row: 0 }), false);
  assert.equal(key.textContent, "");
});
