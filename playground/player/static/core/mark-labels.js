// Chooses which changes are named on the loss curve, so that no name covers a mark or another name.

const LETTER_PIXELS = 7.5;
const MARGIN_PIXELS = 100;

/**
 * Give each mark its text and side. Where two names want the same room, the later one has it.
 * @param {Mark[]} marks In order of their epochs.
 * @param {number} last The epoch at the end of the axis.
 * @param {number} width The figure's, in pixels at the usual size of type.
 */
export function markLabels(marks, last, width) {
  const epochsPerLetter = (LETTER_PIXELS * last) / (width - MARGIN_PIXELS);
  const [text, textposition] = [marks.map(() => ""), marks.map(() => "middle right")];
  let free = last; // the epoch at which the next mark or name to the right begins
  for (const [i, { epoch, labels }] of [...marks.entries()].reverse()) {
    const name = labels[0] + (labels.length > 1 ? ", …" : "");
    const length = (name.length + 1) * epochsPerLetter;
    const fitsRight = epoch + length <= free;
    const fitsLeft = epoch - length >= (marks[i - 1]?.epoch ?? 0);
    if (fitsRight || fitsLeft) text[i] = name;
    if (!fitsRight) textposition[i] = "middle left";
    free = epoch - (text[i] && !fitsRight ? length : 0);
  }
  return { text, textposition };
}
