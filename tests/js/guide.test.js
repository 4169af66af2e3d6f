import assert from "node:assert/strict";
import { test } from "node:test";
import { guideSentence } from "../../playground/player/static/core/guide.js";

/** Give the sentence at the last of these scores. */
function sentence(scores, { play = true, classes = ["0", "1"] } = {}) {
  return guideSentence({
    figureSpec: { classes, examples: { train: 4 }, plane: { isCurve: true } },
    frame: { epoch: scores.length - 1 },
    buffer: { metric: (_, epoch) => scores[epoch] },
    view: { play },
    offers: () => true,
  });
}

test("the guide first asks the question that fits the task", () => {
  assert.match(sentence([0.5], { play: false }), /blue points from orange\? Press Play/);
  assert.match(sentence([0.5], { play: false, classes: [] }), /draw a line through the points/);
});

test("the guide says that all is right only after ten such epochs in a row", () => {
  const perfect = (epochs) => Array(epochs).fill(1);
  assert.match(sentence([0.5, ...perfect(9)]), /It is learning/);
  assert.match(sentence([0.5, ...perfect(10)]), /every training example right/);
  assert.match(sentence([...perfect(10), 0.75]), /It is learning/);
  assert.match(sentence(perfect(12), { classes: [] }), /It is learning/); // an RMSE of 1
});
