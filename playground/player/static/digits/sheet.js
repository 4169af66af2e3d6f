// Paints many small images as one picture, and builds the paths and labels that go with them.

import { imageOver } from "../figures/figure.js";
import { Picture, pixel } from "../figures/paint.js";

const LIFT = 0.85; // nearly in proportion, so that faint pixels do not blur the shape

export class Sheet {
  /**
   * @param {FigureSpec} figureSpec
   * @param {Box[]} boxes Where the images go, in whole pixels of the figure. All are as large.
   */
  constructor({ palette, images }, boxes) {
    this.boxes = boxes;
    this.box = around(boxes);
    this.side = images?.side ?? 0;
    this.colours = { low: pixel(palette.negative), high: pixel(palette.positive) };
    this.whole = new Picture(this.box.width, this.box.height).context;
    this.stamp = new Picture(boxes[0].width, boxes[0].height);
  }

  /** The layout image that shows the sheet. */
  get image() {
    const { x, y, width, height } = this.box;
    return { ...imageOver([x, x + width], [y + height, y]), source: this.paint([]) };
  }

  /**
   * Paint an image in each box, blue above 0 and orange below, and return the sheet as a data URL.
   * @param {(ArrayLike<number> | undefined)[]} images
   * @param {number} reach The value that gets the full colour.
   */
  paint(images, reach = 1) {
    this.whole.clearRect(0, 0, this.box.width, this.box.height);
    images.forEach((image, i) => {
      if (!image) return;
      const values = Float64Array.from(image);
      this.stamp.cells({ ...this.colours, values, centre: 0, reach, lift: LIFT }, this.side);
      const { x, y } = this.boxes[i];
      this.whole.putImageData(this.stamp.image, x - this.box.x, y - this.box.y);
    });
    return this.whole.canvas.toDataURL();
  }
}

/**
 * Find the smallest box that holds some others.
 * @param {Box[]} boxes
 */
export function around(boxes) {
  const [x, y] = [Math.min(...boxes.map(({ x }) => x)), Math.min(...boxes.map(({ y }) => y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} side
 * @returns {Box} In whole pixels.
 */
export function square(x, y, side) {
  const width = Math.max(Math.floor(side), 1);
  return { x: Math.round(x), y: Math.round(y), width, height: width };
}

/**
 * Build the path around a box.
 * @param {Box} box
 * @param {number} margin
 */
export function outline({ x, y, width, height }, margin = 0) {
  const [left, top, right, bottom] = [
    x - margin,
    y - margin,
    x + width + margin,
    y + height + margin,
  ].map((at) => at.toFixed(1));
  return `M${left},${top}H${right}V${bottom}H${left}Z`;
}

/**
 * @param {Box} box
 * @param {{x: number, y: number}} point
 */
export function holds(box, { x, y }, margin = 2) {
  const isWithin = (/** @type {number} */ at, /** @type {number} */ length) =>
    -margin <= at && at <= length + margin;
  return isWithin(x - box.x, box.width) && isWithin(y - box.y, box.height);
}

/**
 * Build a shape that shows words in a box.
 * @param {Box} box
 * @param {string} text
 * @param {Spec} font
 */
export function words({ x, y, width, height }, text, font = {}) {
  const place = { x0: x, x1: x + width, y0: y, y1: y + height };
  return { type: "rect", ...place, line: { width: 0 }, label: { text, font } };
}

/**
 * Fill a figure's trace of labels, and give its axes the figure's own pixels, from the top left.
 * @param {PlotlyFigure} figure
 * @param {{x: number, y: number, text: string}[]} labels
 * @param {Sheet[]} sheets
 */
export function furnish({ data: [trace], layout }, labels, sheets) {
  layout.xaxis.range = [0, layout.width];
  layout.yaxis.range = [layout.height, 0];
  layout.images = sheets.map(({ image }) => image);
  for (const key of /** @type {const} */ (["x", "y", "text"])) {
    trace[key] = labels.map((label) => label[key]);
  }
}
