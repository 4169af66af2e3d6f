// Chooses the epochs that stand for a run in a short film of it.

/**
 * Pick up to `count` epochs from 0 to `last`. They are closer at the start, where most is learned.
 * @param {number} last
 * @param {number} count
 */
export function sampleEpochs(last, count) {
  const pictures = Math.min(count, last + 1);
  const spare = last + 1 - pictures;
  return Array.from({ length: pictures }, (_, i) => i + Math.round(spare * (i / (count - 1)) ** 2));
}
