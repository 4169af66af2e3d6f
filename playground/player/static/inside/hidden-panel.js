// Draws the examples and a grid of inputs where a hidden layer puts them, and the output's boundary.

import { encode, Pass } from "../core/forward.js";
import { floats } from "../core/frame-buffer.js";
import { rowAt } from "../core/grid.js";
import { inkOf, pixelSize, pointShapes } from "./markers.js";
/** @import { Figure } from "../figures/figure.js" */

const LINES = 9;
const STEPS = 33;
const LABELS_APART = [46, 16]; // pixels; the names of points that are closer are stacked

/**
 * List the grid's lines, each as points of the inputs' plane. With one input there is one line.
 * @param {FigureSpec} figureSpec
 * @param {[Span, Span]} spans
 */
function gridLines({ plane }, [across, up]) {
  /** @type {(span: Span, count: number) => number[]} */
  const along = ([from, to], count) =>
    Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));
  if (plane.axes.length === 1) return [along(across, LINES * STEPS).map((x) => [x, 0])];
  return [
    ...along(up, LINES).map((y) => along(across, STEPS).map((x) => [x, y])),
    ...along(across, LINES).map((x) => along(up, STEPS).map((y) => [x, y])),
  ];
}

/**
 * Place each point on the plane of two directions.
 * @param {Float64Array[]} units Each unit's output at each point.
 * @param {Float64Array} directions
 */
function project(units, directions) {
  return [0, units.length].map((start) => {
    const places = new Float64Array(units[0].length);
    units.forEach((outputs, j) => {
      for (let p = 0; p < places.length; p++) places[p] += directions[start + j] * outputs[p];
    });
    return [...places];
  });
}

/**
 * Keep the part of a convex polygon where a·x + b·y + c is above 0.
 * @param {number[][]} corners
 * @param {number[]} line
 */
function clip(corners, [a, b, c]) {
  return corners.flatMap((from, i) => {
    const to = corners[(i + 1) % corners.length];
    const [here, there] = [from, to].map(([x, y]) => a * x + b * y + c);
    const crossing = from.map((value, k) => value + ((to[k] - value) * here) / (here - there));
    return [...(here > 0 ? [from] : []), ...(here > 0 !== there > 0 ? [crossing] : [])];
  });
}

export class HiddenPanel {
  /**
   * @param {Figure} figure
   * @param {FigureSpec} figureSpec
   * @param {HiddenSurvey} survey
   * @param {number} view Counted back from the last hidden layer.
   */
  constructor(figure, figureSpec, survey, view) {
    this.figure = figure;
    this.figureSpec = figureSpec;
    this.survey = survey;
    this.view = view;
    this.lines = gridLines(figureSpec, survey.gridSpans);
    const rows = this.lines.flat().map((point) => rowAt(figureSpec, point));
    this.grid = new Pass(figureSpec, encode(figureSpec.inputs, rows));
    this.points = new Pass(figureSpec, survey.inputs.map(floats));

    figure.draw(figureSpec, survey.views[view].figure, () => {});
    const count = this.points.outputs[0].length;
    this.pointShapes = pointShapes(figure, survey.groups, count <= 4 ? 9 : count <= 40 ? 5.5 : 3.5);
    this.pixel = pixelSize(figure);
  }

  /** @param {Frame} frame */
  show({ parameters, readings }) {
    const widths = this.figureSpec.sizes.slice(1, -1).reverse();
    const startOf = (/** @type {number} */ view) =>
      widths.slice(0, view).reduce((sum, units) => sum + 2 * units, 0);
    const directions = readings.hidden.subarray(startOf(this.view));
    const scores = this.view ? [] : [...readings.hidden.subarray(startOf(widths.length))];
    const [[gridXs, gridYs], [xs, ys]] = [this.grid, this.points].map((pass) =>
      project(pass.run(parameters).columns[widths.length - this.view], directions),
    );
    const grid = this.lines.map(({ length }, n) => {
      const [from, to] = [n * length, (n + 1) * length];
      return this.figure.line(gridXs.slice(from, to), gridYs.slice(from, to));
    });
    const shapes = [...this.#regions(scores), ...this.pointShapes(xs, ys), ...this.#names(xs, ys)];
    this.figure.move({ grid: grid.join("") }, {}, shapes);
    return `The grey ${grid.length > 1 ? "grid" : "line"} is straight in the inputs.`;
  }

  /**
   * Shade the region in which each class has the highest score. Its edges are the boundary.
   * @param {number[]} scores Three numbers for each class: a, b and c of a·x + b·y + c.
   */
  #regions(scores) {
    const { xaxis, yaxis } = this.figure.plot.layout;
    const [[left, right], [bottom, top]] = [xaxis.range, yaxis.range].map(([low, high]) => [
      low - (high - low) / 20, // the outer edges lie out of sight
      high + (high - low) / 20,
    ]);
    const whole = [left, right, right, left].map((x, i) => [x, i < 2 ? bottom : top]);
    const rows = this.figureSpec.classes.map((_, k) => scores.slice(3 * k, 3 * k + 3));
    const line = { color: inkOf(this.figure), width: 2 * this.figure.scale };
    return (scores.length ? rows : []).flatMap((own, k) => {
      const leads = rows.filter((row) => row !== own).map((row) => own.map((v, i) => v - row[i]));
      const corners = leads.reduce(clip, whole);
      const fillcolor = `${this.figureSpec.classes[k].colour}38`;
      const path = `M${corners.join("L")}Z`;
      const region = { type: "path", name: "region", layer: "below", path, fillcolor, line };
      return corners.length ? [region] : [];
    });
  }

  /**
   * Write each point's inputs above it.
   * @param {number[]} xs
   * @param {number[]} ys
   */
  #names(xs, ys) {
    const [across, up] = this.pixel;
    /** @type {number[]} */
    const heights = [];
    const lowestFirst = [...this.survey.names.keys()].sort((a, b) => ys[a] - ys[b]);
    return lowestFirst.map((p) => {
      const isNear = (/** @type {number} */ _, /** @type {number} */ other) =>
        Math.abs(xs[other] - xs[p]) < LABELS_APART[0] * across;
      const below = heights.filter(isNear).map((height) => height + LABELS_APART[1] * up);
      const y = (heights[p] = Math.max(ys[p] + 21 * up, ...below));
      const place = { x0: xs[p], x1: xs[p], y0: y, y1: y };
      return { type: "rect", ...place, line: { width: 0 }, label: { text: this.survey.names[p] } };
    });
  }
}
