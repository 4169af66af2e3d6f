// Draws the network during one update: its numbers, and arrows along which dots travel.

import { DiagramLayout } from "./diagram-layout.js";
import { themeOf } from "../dom.js";
import { Figure, plotly } from "../figures/figure.js";
import { Drawing, FONT } from "./drawing.js";
/** @import { Wire } from "./drawing.js" */

const MOST_EDGES = 100; // between two columns, besides those that are lit; more would be a grey block

export class DiagramFigure {
  /** @type {{stage: WalkStage, layout: DiagramLayout, wires: Wire[]} | null} */
  #shown = null;
  #ruler = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );

  /**
   * @param {HTMLElement} panel
   * @param {(action: Action) => void} act
   */
  constructor(panel, act) {
    this.figure = new Figure(panel, { hover: () => this.#say(), unzoom: () => {} });
    this.figure.onClick(() => {
      const action = this.#pointedAt()?.action;
      if (action) act(action);
    });
  }

  /**
   * @param {WalkStage} stage
   * @param {FigureSpec} figureSpec
   */
  show(stage, { templates, palette }) {
    const { diagram } = stage;
    const { size, scale, panel } = this.figure;
    const template = templates[themeOf(panel)];
    const font = (size[0] < 420 ? 0.9 : 1) * FONT * scale;
    this.#ruler.font = `${font}px ${template.layout.font.family}`;
    const sizes = diagram.columns.map((units) => units.length);
    const usual = this.#widthOf(`−0.${"0".repeat(stage.digits)}`);
    const widths = diagram.columns.flat().map(({ value }) => this.#widthOf(value));
    const widest = Math.max(usual, ...widths);
    const layout = new DiagramLayout(sizes, size, font, [usual, widest], diagram.image.length > 0);
    const wires = wiresOf(sizes, stage.parameters);
    this.#shown = { stage, layout, wires };

    const drawing = new Drawing(
      layout,
      template.layout.hoverlabel.bgcolor,
      template.layout.font.color,
    );
    drawing.wires(
      sizes.flatMap((_, column) => largest(wires, column)),
      palette,
    );
    for (const path of diagram.paths) drawing.path(path);
    drawing.units(diagram);
    drawing.image(diagram.image, palette);
    for (const label of labelsOf(diagram, layout)) {
      const padding = (label.badge ? 2.1 : label.colour ? 0.7 : 0.4) * font;
      const box = layout.place(label, this.#widthOf(label.text) + padding, Boolean(label.colour));
      if (box) drawing.label(label, box);
    }
    const [width, height] = size;
    const axis = { visible: false, fixedrange: true };
    plotly.react(
      this.figure.plot,
      [drawing.texts],
      {
        ...{ width, height, template, font: { size: font }, shapes: drawing.shapes },
        ...{ margin: { l: 0, r: 0, t: 0, b: 0 }, hovermode: false, dragmode: false },
        xaxis: { ...axis, range: [0, width] },
        yaxis: { ...axis, range: [height, 0] },
      },
      { displayModeBar: false },
    );
    this.figure.describe(diagram.summary);
    this.#say();
  }

  remove() {
    this.figure.remove();
  }

  #widthOf = (/** @type {string} */ text) => this.#ruler.measureText(text).width;

  /**
   * Describe the unit or the weight under the pointer, and what a click on it asks for.
   * @returns {{lines: string[], action: Action | null} | null}
   */
  #pointedAt() {
    const { pointer } = this.figure;
    if (!pointer || !this.#shown) return null;
    const { stage, layout, wires } = this.#shown;
    const { columns } = stage.diagram;
    const at = layout.unitAt([pointer.x, pointer.y]);
    if (at) {
      const { name, value, delta, dropped } = columns[at.column][at.row];
      const hasWeights = at.column > 0 && at.column < columns.length - 1;
      const values = { layer: at.column - 1, unit: at.row };
      return {
        lines: [
          value ? `${name}: ${value}` : name,
          ...(dropped ? ["dropped for this example"] : []),
          ...(delta ? [`δ = ${delta}`] : []),
        ],
        action: hasWeights ? { name: "walk-unit", values } : null,
      };
    }
    const wire = layout.edgeAt([pointer.x, pointer.y], wires);
    if (!wire) return null;
    const [layer, source, unit] = wire.edge;
    const weight = `${Number(wire.weight.toPrecision(stage.digits))}`.replace("-", "−");
    return {
      lines: [
        `from ${columns[layer][source].name} to ${columns[layer + 1][unit].name}`,
        `w = ${weight}`,
      ],
      action: stage.canLearn ? { name: "walk-weight", values: { layer, unit, source } } : null,
    };
  }

  #say() {
    const pointed = this.#pointedAt();
    this.figure.plot.classList.toggle("clickable", Boolean(pointed?.action));
    this.figure.say(pointed?.lines ?? []);
  }
}

/**
 * List every weight with its edge. Each layer's parameters are its weights, and then its biases.
 * @param {number[]} sizes Ending with the error's column, into which no weights lead.
 * @param {number[]} parameters
 */
function wiresOf(sizes, parameters) {
  /** @type {Wire[]} */
  const wires = [];
  let at = 0;
  for (const [column, units] of sizes.slice(1, -1).entries()) {
    for (let to = 0; to < units; to++) {
      for (let from = 0; from < sizes[column]; from++)
        wires.push({ edge: [column, from, to], weight: parameters[at++] });
    }
    at += units;
  }
  return wires;
}

/**
 * List the labels, framed ones first. Of the units too small to hold their values, add those of
 * the inputs, the outputs, the error and the unit that the signal has just reached.
 * @param {WalkDiagram} diagram
 * @param {DiagramLayout} layout
 * @returns {WalkLabel[]}
 */
function labelsOf({ labels, columns, rings }, { holdsValues }) {
  const values = columns.flatMap((units, column) =>
    units.flatMap(({ value, delta }, row) => {
      if (!value || holdsValues[column]) return [];
      const label = { column, row, where: /** @type {const} */ ("below"), badge: "" };
      const ring = rings.find((each) => each.column === column && each.row === row);
      const colour = ring && !delta ? ring.colour : "";
      const isHidden = column > 0 && column < columns.length - 2;
      if (isHidden && !colour) return [];
      const text = colour && column < columns.length - 1 ? `sends ${value}` : value;
      return [{ ...label, colour, text }];
    }),
  );
  const all = [...labels, ...values];
  return [...all.filter(({ colour }) => colour), ...all.filter(({ colour }) => !colour)];
}

/**
 * Pick the edges with the largest weights, of those that leave a column.
 * @param {Wire[]} wires
 * @param {number} column
 */
function largest(wires, column) {
  const leaving = wires.filter(({ edge }) => edge[0] === column);
  return leaving.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight)).slice(0, MOST_EDGES);
}
