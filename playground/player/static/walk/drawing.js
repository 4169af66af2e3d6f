// Turns the walk's network into Plotly shapes and text.

import { outline } from "../digits/sheet.js";
/** @import { Box, DiagramLayout, Point } from "./diagram-layout.js" */

export const FONT = 14;
const GREY = "#8a909c";
const DOTS = "0.1px,21.9px"; // walk.css moves them

/** @typedef {{edge: [number, number, number], weight: number}} Wire */

/** Collects the figure's shapes, from the back to the front, and its text. */
export class Drawing {
  /** @type {Spec[]} */
  shapes = [];
  /** @type {Spec} */
  texts = { type: "scatter", mode: "text", x: [], y: [], text: [], textfont: { color: [] } };

  /**
   * @param {DiagramLayout} layout
   * @param {string} paper
   * @param {string} ink
   */
  constructor(layout, paper, ink) {
    this.layout = layout;
    this.paper = paper;
    this.ink = ink;
    this.scale = layout.font / FONT;
  }

  /**
   * Draw edges faintly, each in the colour of its weight's sign.
   * @param {Wire[]} wires
   * @param {Palette} palette
   */
  wires(wires, { positive, negative }) {
    const { layout } = this;
    const last = layout.units.length - 2;
    const opacity = wires.length > 100 ? 0.22 : 0.4;
    for (const [color, sign] of /** @type {const} */ ([
      [positive, true],
      [negative, false],
    ])) {
      const ofSign = wires.filter(({ weight }) => weight >= 0 === sign);
      this.#add(
        ofSign.map(({ edge }) => line(layout.ends(edge))),
        { color, width: 1.2 },
        { opacity },
      );
    }
    const toError = layout.units[last].map((_, row) => line(layout.ends([last, row, 0])));
    this.#add(toError, { color: GREY, width: 1.2 }, { opacity: 0.4 });
  }

  /** @param {WalkPath} path */
  path({ edges, flow, colour: color, bold }) {
    const ends = edges.map((edge) => this.layout.ends(edge));
    if (flow === "backward") for (const each of ends) each.reverse();
    const [isCrowded, lines] = [edges.length > 8, ends.map(line)];
    const width = bold ? (isCrowded ? 1.5 : 3) : 1.2;
    this.#add(lines, { color, width }, { opacity: bold ? 0.9 : 0.35 });
    if (flow === "none") return;
    const dots = { color, width: bold && !isCrowded ? 8 : 4, dash: DOTS };
    this.#add(lines, dots, { opacity: bold ? 1 : 0.5 });
    if (bold || !isCrowded) {
      const size = (bold && !isCrowded ? 15 : bold ? 11 : 8) * this.scale;
      // Arrows that meet at one unit stand back from it, so that each can be seen.
      const meet = new Set(ends.map(([, tip]) => String(tip))).size < ends.length;
      const heads = ends.map((each) => arrowhead(each, size, meet ? (isCrowded ? 0.3 : 0.86) : 1));
      this.#add(
        heads,
        { width: 0 },
        { fillcolor: color, fillrule: "nonzero", opacity: bold ? 1 : 0.5 },
      );
    }
  }

  /** @param {WalkDiagram} diagram */
  units({ columns, rings }) {
    const { units, holdsValues } = this.layout;
    const where = (/** @type {(unit: WalkUnit) => unknown} */ test) =>
      units.flatMap((boxes, column) => boxes.filter((_, row) => test(columns[column][row])));
    this.#add(units.flat().map(pill), { color: GREY, width: 1.2 }, { fillcolor: this.paper });
    const reached = where(({ value, dropped }) => value && !dropped);
    this.#add(reached.map(pill), { width: 0 }, { fillcolor: `${GREY}2a` });
    for (const { column, row, colour } of rings) {
      this.#add(
        [pill(units[column][row])],
        { color: colour, width: 3.5 },
        { fillcolor: `${colour}26` },
      );
    }
    for (const [column, boxes] of units.entries()) {
      for (const [row, { x, y }] of boxes.entries()) {
        const { value, dropped } = columns[column][row];
        const words = [dropped ? "✕" : "", holdsValues[column] ? value : ""];
        this.#write(words.join(" ").trim(), x, y);
      }
    }
  }

  /**
   * Draw the example's image, if it has one.
   * @param {WalkDiagram["image"]} rows
   * @param {Palette} palette
   */
  image(rows, { positive }) {
    if (!rows.length) return;
    const { x, y, width } = this.layout.image;
    const [left, top, pixel] = [x - width / 2, y - width / 2, width / rows.length];
    for (const [row, inks] of rows.entries()) {
      for (const [column, opacity] of inks.entries()) {
        const box = { x: left + column * pixel, y: top + row * pixel, width: pixel, height: pixel };
        if (opacity) this.#add([outline(box)], { width: 0 }, { fillcolor: positive, opacity });
      }
    }
    this.#add(
      [outline({ x: left, y: top, width, height: width })],
      { color: GREY, width: 1.2 },
      {},
    );
  }

  /**
   * @param {WalkLabel} label
   * @param {Box} box
   */
  label({ text, colour, badge, where, column, row }, box) {
    const { x, y, width, height } = box;
    const coversEdges = typeof where === "number" || y === this.layout.units[column][row].y;
    if (colour || coversEdges)
      this.#add(
        [pill(box)],
        { color: colour || GREY, width: colour ? 1.2 : 0 },
        { fillcolor: this.paper },
      );
    if (badge) {
      const disc = { x: x - (width - height) / 2, y, width: height, height };
      this.#add([pill(disc)], { width: 0 }, { fillcolor: colour });
      this.#write(`<b>${badge}</b>`, disc.x, y, "#fff");
    }
    this.#write(text, badge ? x + 0.44 * height : x, y);
  }

  /**
   * @param {string[]} paths
   * @param {Spec} line
   * @param {Spec} look
   */
  #add(paths, line, look) {
    if (!paths.length) return;
    const scaled = { ...line, width: line.width * this.scale };
    this.shapes.push({ type: "path", layer: "below", path: paths.join(""), line: scaled, ...look });
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   */
  #write(text, x, y, colour = this.ink) {
    if (!text) return;
    this.texts.x.push(x);
    this.texts.y.push(y);
    this.texts.text.push(text);
    this.texts.textfont.color.push(colour);
  }
}

/** @param {number[][]} points */
function spelled(...points) {
  return points.map((point) => point.map((value) => value.toFixed(1)).join(",")).join(" ");
}

/** @param {Point[]} ends */
function line([from, to]) {
  return `M${spelled(from)}L${spelled(to)}`;
}

/**
 * Outline a triangle that points along a line, with its tip at this share of the way.
 * @param {Point[]} ends
 * @param {number} size
 * @param {number} share
 */
function arrowhead([[x, y], [toX, toY]], size, share) {
  const length = Math.hypot(toX - x, toY - y);
  const [across, down] = [(toX - x) / length, (toY - y) / length];
  const corner = (/** @type {number} */ back, /** @type {number} */ aside) => {
    const along = share * length - back * size;
    return spelled([
      x + along * across - aside * size * down,
      y + along * down + aside * size * across,
    ]);
  };
  return `M${corner(0, 0)}L${corner(1, 0.5)}L${corner(1, -0.5)}Z`;
}

/**
 * Outline a box with round ends. Plotly's paths have no arcs, so each quarter is a Bézier curve.
 * @param {Box} box
 */
function pill({ x, y, width, height }) {
  const radius = height / 2;
  const pull = 0.5523 * radius;
  const end = (/** @type {number} */ way) => {
    const [centre, r, k] = [x + way * (width / 2 - radius), way * radius, way * pull];
    return (
      `${spelled([centre, y - r])}` +
      `C${spelled([centre + k, y - r], [centre + r, y - k], [centre + r, y])}` +
      `C${spelled([centre + r, y + k], [centre + k, y + r], [centre, y + r])}`
    );
  };
  return `M${end(1)}L${end(-1)}Z`;
}
