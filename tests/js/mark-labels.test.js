import assert from "node:assert/strict";
import { test } from "node:test";

import { markLabels } from "../../playground/player/static/core/mark-labels.js";

const MARKS = [
  { epoch: 200, labels: ["epoch limit = 400"] },
  { epoch: 400, labels: ["η = 0.05"] },
];

test("of two names that face each other in a narrow figure, the later one stays", () => {
  assert.deepEqual(markLabels(MARKS, 500, 400).text, ["", "η = 0.05"]);
});

test("a wide figure names both, each after its mark", () => {
  assert.deepEqual(markLabels(MARKS, 500, 900), {
    text: ["epoch limit = 400", "η = 0.05"],
    textposition: ["middle right", "middle right"],
  });
});

test("a name that would cover the next mark stands before its own", () => {
  const close = [MARKS[0], { epoch: 210, labels: ["α = 0"] }, { epoch: 220, labels: ["η = 1"] }];
  const { text, textposition } = markLabels(close, 500, 900);
  assert.deepEqual(text, ["epoch limit = 400", "", "η = 1"]);
  assert.deepEqual([textposition[0], textposition[2]], ["middle left", "middle right"]);
});
