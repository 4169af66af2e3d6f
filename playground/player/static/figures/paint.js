// Paints values as pictures. Strength is shown by opacity, so one picture suits both themes.

/** @typedef {{values: Float64Array, centre: number, reach: number, low: number, high: number}} Shade */

/**
 * Convert a colour to the low three bytes of a canvas pixel.
 * @param {string} hex
 */
export function pixel(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return red | (green << 8) | (blue << 16);
}

/**
 * Choose a unit's colour scale: orange below `centre`, blue above, in full at `reach`.
 * @param {FigureSpec} figureSpec
 * @param {Unit} unit
 * @param {Float64Array} values
 * @returns {Shade}
 */
export function shadeOf(figureSpec, { column, row }, values) {
  const shade = {
    values,
    low: pixel(figureSpec.palette.negative),
    high: pixel(figureSpec.palette.positive),
  };
  const isOutput = column === figureSpec.sizes.length - 1;
  if (isOutput && !figureSpec.classes.length && row === figureSpec.plane.target) {
    const { mean, spread } = figureSpec.plane.targets[row];
    const [low, high] = figureSpec.plane.targetSpan.map((value) => (value - mean) / spread);
    return { ...shade, centre: (low + high) / 2, reach: (high - low) / 2 };
  }
  if (isOutput && figureSpec.classes.length === figureSpec.sizes[column]) {
    const high = pixel(figureSpec.classes[row].colour);
    return { values, low: 0x999999, high, centre: 0, reach: 1 };
  }
  const outputLimits = figureSpec.classes.length
    ? figureSpec.classRule.targets
    : figureSpec.outputLimits;
  const limits = column === 0 ? null : isOutput ? outputLimits : figureSpec.hiddenLimits;
  if (limits) {
    const [low, high] = limits;
    return { ...shade, centre: (low + high) / 2, reach: (high - low) / 2 };
  }
  let reach = 1;
  for (const value of values) reach = Math.max(reach, Math.abs(value));
  return { ...shade, centre: 0, reach };
}

export class Picture {
  /**
   * @param {number} width
   * @param {number} height
   * @param {HTMLCanvasElement} canvas
   */
  constructor(width, height, canvas = document.createElement("canvas")) {
    Object.assign(canvas, { width, height });
    this.context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { willReadFrequently: true })
    );
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  /**
   * Paint a square as wide as the picture: a map of the values, or the graph of one row of them.
   * @param {Shade} shade
   * @param {number} opacity Of the strongest value, from 0 to 255.
   * @param {number} top
   */
  square({ values, centre, reach, low, high }, opacity, top = 0) {
    const side = this.image.width;
    const isGraph = values.length === side;
    for (let p = 0; p < side * side; p++) {
      let level = (values[isGraph ? p % side : p] - centre) / reach;
      if (isGraph) {
        const height = 1.1 * (1 - (2 * Math.floor(p / side) + 1) / side);
        const cover = (level * Math.sign(height) - Math.abs(height)) * (side / 2.2) + 0.5;
        level = Math.sign(height) * Math.max(Math.min(cover, 1), 0);
      }
      const alpha = Math.min(Math.abs(level), 1) * opacity;
      this.pixels[top * side + p] = (level > 0 ? high : low) | (alpha << 24);
    }
    return this;
  }

  /**
   * Paint each point in the colour of the class that leads there, as strongly as it leads.
   * @param {Float64Array[]} leads For each class, its output less the best of the others'.
   * @param {number[]} colours
   * @param {number} reach The lead that gets the full opacity.
   * @param {number} opacity
   */
  classes(leads, colours, reach, opacity) {
    this.pixels.fill(0);
    leads.forEach((lead, k) => {
      for (let p = 0; p < lead.length; p++) {
        if (lead[p] <= 0) continue;
        this.pixels[p] = colours[k] | ((Math.min(lead[p] / reach, 1) * opacity) << 24);
      }
    });
    return this;
  }

  /**
   * Fill the picture with a table of values, row by row.
   * @param {Shade} shade
   * @param {number} columns
   */
  cells({ values, centre, reach, low, high }, columns) {
    const { width, height } = this.image;
    const [across, down] = [width / columns, (height * columns) / values.length];
    for (let p = 0; p < this.pixels.length; p++) {
      const cell = Math.floor(p / width / down) * columns + Math.floor((p % width) / across);
      const level = (values[cell] - centre) / reach;
      this.pixels[p] = (level > 0 ? high : low) | ((Math.min(Math.abs(level), 1) * 235) << 24);
    }
  }

  show() {
    this.context.putImageData(this.image, 0, 0);
    return this.context.canvas;
  }

  url() {
    return this.show().toDataURL();
  }
}
