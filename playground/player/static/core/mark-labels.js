// Chooses which changes are named on the loss curve, so that no two names overlap.

const LETTER_PIXELS = 7.5;
const MARGIN_PIXELS = 100;

/**
 * Give each mark its text and side. Where two would overlap, the later one keeps its text.
 * @param {Mark[]} marks In order of their epochs.
 * @param {number} last The epoch at the end of the axis.
 * @param {number} width The figure's, in pixels at the usual size of type.
 */
export function markLabels(marks, last, width) {
  const epochsPerLetter = (LETTER_PIXELS * last) / (width - MARGIN_PIXELS);
  const isLeft = marks.map(({ epoch }) => epoch > last / 2);
  const text = marks.map(() => "");
  let free = Infinity; // the epoch at which the next name to the right begins
  for (const [i, { epoch, labels }] of [...marks.entries()].reverse()) {
    const name = labels[0] + (labels.length > 1 ? ", …" : "");
    const length = (name.length + 1) * epochsPerLetter;
    if (epoch + (isLeft[i] ? 0 : length) > free) continue;
    text[i] = name;
    free = epoch - (isLeft[i] ? length : 0);
  }
  return { text, textposition: isLeft.map((left) => `middle ${left ? "left" : "right"}`) };
}
