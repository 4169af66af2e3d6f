import assert from "node:assert/strict";
import { test } from "node:test";

import { sampleEpochs } from "../../playground/player/static/core/sampling.js";

test("a short run keeps every epoch, and a long one has more of its start than of its end", () => {
  assert.deepEqual(sampleEpochs(3, 5), [0, 1, 2, 3]);
  assert.deepEqual(sampleEpochs(164, 5), [0, 11, 42, 93, 164]);
});
