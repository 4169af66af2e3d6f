// Draws the network: each unit is a tile of what it computes, and each weight and bias is a strip.

import { Figure, imageOver, named } from "./figure.js";
import { Grid } from "../core/grid.js";
import { NetworkLayout } from "./network-layout.js";
import { Picture, shadeOf } from "./paint.js";
import { strips, strongest, wireAt } from "./wires.js";
import { rounded, unitName } from "../core/words.js";

const TILE_OPACITY = 235;
const MOST_VALUES = 13; // a network with no more parameters shows their values while paused

/**
 * Build a number's label, with a background that hides the edge behind it.
 * @param {Figure} figure
 * @param {number} x
 * @param {number} y
 * @param {number} value
 */
function valueAt({ scale, paper, plot }, x, y, value) {
  const isDust = value !== 0 && Math.abs(value) < 1e-12; // what rounding leaves of a 0
  const text = isDust ? "≈ 0" : String(+rounded(value, 3)).replace("-", "−");
  const [across, down] = [(3.5 * text.length + 2) * scale, 7 * scale];
  const right = Math.min(x + across, plot.layout.width);
  const box = { x0: right - 2 * across, x1: right, y0: y - down, y1: y + down };
  const label = { text, font: { weight: 600 } };
  return { type: "rect", ...box, fillcolor: paper, line: { width: 0 }, label };
}

export class NetworkFigure {
  /** @type {{figureSpec: FigureSpec, layout: NetworkLayout, grid: Grid, pictures: Picture[]} | null} */
  #drawn = null;
  /** @type {Frame | null} */
  #frame = null;

  /**
   * @param {HTMLElement} panel
   * @param {{preview: (unit: Unit | null) => void, edit: (unit: Unit, source: number | null) => void}} on
   */
  constructor(panel, on) {
    const hover = () => {
      const { unit, wire } = this.#pointed();
      this.figure.plot.classList.toggle("clickable", Boolean(wire ?? unit?.column));
      on.preview(unit);
      this.#say();
    };
    this.figure = new Figure(panel, { hover, unzoom: () => {} });
    this.figure.onClick(() => {
      const { unit, wire } = this.#pointed();
      if (unit?.column) on.edit(unit, null);
      else if (wire) on.edit(wire.unit, wire.source);
    });
  }

  /** @param {FigureSpec} figureSpec */
  draw(figureSpec) {
    const [width, height] = this.figure.size;
    const layout = new NetworkLayout(figureSpec, [width, height], this.figure.scale);
    const { cells, cellPitch, tile } = layout;
    const grid = new Grid(figureSpec, cells);
    const pictures = figureSpec.sizes.map(
      (units) => new Picture(cells, (units - 1) * cellPitch + cells),
    );
    this.#drawn = { figureSpec, layout, grid, pictures };
    this.figure.draw(figureSpec, figureSpec.figures.network, (figure) => {
      figure.layout.xaxis.range = [0, width];
      figure.layout.yaxis.range = [height, 0];
      figure.layout.images = figureSpec.sizes.map((units, column) => {
        const [top, bottom] = [0, units - 1].map((row) => layout.centre({ column, row }));
        const half = tile / 2;
        const box = imageOver([top.x - half, top.x + half], [bottom.y + half, top.y - half]);
        return { ...box, source: this.#paint(column) };
      });
      const centres = layout.units.map((unit) => layout.centre(unit));
      const frames = named(figure.data, "frames");
      Object.assign(frames, { x: centres.map(({ x }) => x), y: centres.map(({ y }) => y) });
      frames.marker.size = tile;
      Object.assign(named(figure.data, "labels"), layout.labels());
    });
    this.figure.title("Network");
    this.figure.describe(
      `The network, with layers of ${figureSpec.sizes.join(", ")} units. Edit weights lists every value.`,
    );
  }

  /**
   * @param {Frame} frame
   * @param {boolean} still
   */
  show(frame, still) {
    if (!this.#drawn) return;
    const { figureSpec, layout, grid } = this.#drawn;
    this.#frame = frame;
    grid.run(frame.parameters);
    const columns = [...figureSpec.sizes.keys()].slice(1);
    const tiles = Object.fromEntries(columns.map((column) => [column, this.#paint(column)]));
    const labelled = still && layout.wires.length <= MOST_VALUES ? layout.wires : [];
    const values = labelled.map(({ x0, y0, x1, y1, source, index }) => {
      const share = source === null ? 1.7 : 0.68;
      return valueAt(
        this.figure,
        x0 + share * (x1 - x0),
        y0 + share * (y1 - y0),
        frame.parameters[index],
      );
    });
    const wires = still ? layout.wires : strongest(layout.wires, frame.parameters);
    this.figure.move(strips(wires, frame.parameters, layout.widest), tiles, values);
    this.#say();
  }

  /**
   * Paint one column's tiles as one picture.
   * @param {number} column
   */
  #paint(column) {
    if (!this.#drawn) return "";
    const { figureSpec, layout, grid, pictures } = this.#drawn;
    grid.columns[column].forEach((values, row) => {
      const shade = shadeOf(figureSpec, { column, row }, values);
      pictures[column].square(shade, TILE_OPACITY, row * layout.cellPitch);
    });
    return pictures[column].url();
  }

  #pointed() {
    const [layout, { pointer }] = [this.#drawn?.layout, this.figure];
    if (!layout || !pointer) return { unit: null, wire: null };
    const unit = layout.unitAt(pointer);
    return { unit, wire: unit ? null : wireAt(layout.wires, pointer) };
  }

  #say() {
    if (!this.#drawn || !this.#frame) return;
    const { figureSpec, layout } = this.#drawn;
    const { unit, wire } = this.#pointed();
    const isBias = (/** @type {typeof layout.wires[0]} */ each) =>
      each.unit === unit && each.source === null;
    const shown = wire ?? (unit && layout.wires.find(isBias));
    if (!shown) return this.figure.say(unit ? [unitName(figureSpec, unit)] : []);
    const [name, value] = [unitName(figureSpec, shown.unit), this.#frame.parameters[shown.index]];
    if (shown.source === null) return this.figure.say([name, `bias θ = ${value}`]);
    const from = unitName(figureSpec, { column: shown.unit.column - 1, row: shown.source });
    return this.figure.say([`${from} → ${name}`, `w = ${value}`]);
  }
}
