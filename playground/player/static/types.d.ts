// What Python and the player say to each other.

/** A Plotly trace or layout, as plain data. */
type Spec = Record<string, any>;
type FigureSpec = { data: Spec[]; layout: Spec };
type Span = [number, number];

declare const Plotly: PlotlyLibrary;

interface PlotlyLibrary {
  react(element: HTMLElement, data: Spec[], layout: Spec, config: Spec): Promise<unknown>;
  relayout(element: HTMLElement, update: Spec): Promise<unknown>;
  downloadImage(figure: Spec, options: Spec): Promise<unknown>;
  purge(element: HTMLElement): void;
}

/** One input unit: a named feature, a column as it is, or whether a column has one level. */
interface Input {
  label: string;
  feature: string | null;
  column: number;
  level: number | null;
  mean: number;
  spread: number;
}

interface Wiring {
  sizes: number[];
  activation: string;
  output: string;
}

/** All that is needed to draw a run, apart from its frames. */
interface Look extends Wiring {
  /** The range of a hidden and of an output unit's values. Null if it is unbounded. */
  hiddenLimits: Span | null;
  outputLimits: Span | null;
  /** An output unit's two class targets, the value between them, and the net input that gives it. */
  classRule: { targets: Span; threshold: number; boundaryNet: number };
  inputs: Input[];
  features: { name: string; label: string; on: boolean }[];
  plane: {
    axes: { column: number; name: string; levels: string[] }[];
    spans: [Span, Span];
    /** A whole input row, whose values stand for the columns that are not axes. */
    rest: number[];
    /** What the figure leaves out. */
    note: string;
    isCurve: boolean;
    targets: { name: string; mean: number; spread: number }[];
    /** The regression target that is drawn, and its values for full orange and full blue. */
    target: number;
    targetSpan: Span;
  };
  /** Empty for a regression. */
  classes: { name: string; colour: string; glyph: string }[];
  /** The classes that a click can add (none for a regression), or null if the data is not drawn. */
  pens: Look["classes"] | null;
  examples: { train: number; test: number };
  /** For a recurrent network: the sequence to show, its right answer if it has one, and λ. */
  sequence: { x: number[]; target: number[] | null; leak: number; typed: boolean } | null;
  palette: { positive: string; negative: string; test: string };
  templates: Record<string, Spec>;
  figures: { network: FigureSpec; surface: FigureSpec; loss: FigureSpec };
}

/** The part of the view that the player owns. */
interface View {
  epoch: number;
  play: boolean;
  speed: number | "max";
  log: boolean;
  show_test: boolean;
  regions: boolean;
}

interface Scene {
  revision: number;
  /** The link, less the player's own view. */
  link: string;
  view: View;
  neutral: View;
  title: string;
  note: string;
  /** The wording of each condition of the goal. */
  goal: string[];
  controls: string[];
  present: boolean;
  marks: { epoch: number; labels: string[] }[];
  /** The first frame that differs from the last scene's; null if the run is the same. */
  fork: number | null;
  canUndo: boolean;
  /** Null if it is the same as the last scene's. */
  look: Look | null;
  /** The frame to open at, which saves asking for it. A replay has its reels instead. */
  first?: Frames;
}

interface Frames {
  revision: number;
  ticket: number;
  epochs: number[];
  /** Base64 of float64: each frame's flat vector of parameters. */
  parameters: string;
  /** Each frame's tone, sentence, and the label of its cure (empty if it has none). */
  statuses: [string, string, string][];
  /** For each frame, whether it meets each condition of the goal. */
  met: boolean[][];
  /** Base64 of float64: the metrics of every epoch from `known` on. */
  history: string;
  known: number;
  rows: number;
  /** Why the run stopped at the history's last epoch; null if it goes on. */
  ended: string | null;
}

interface Frame {
  epoch: number;
  parameters: Float64Array;
  tone: string;
  status: string;
  cure: string;
  met: boolean[];
}

/** A unit of the drawn network. Column 0 holds the inputs. */
interface Unit {
  column: number;
  row: number;
}

/** What Streamlit hands to a component. */
interface Component {
  data: {
    part: "bridge" | "player";
    edition: string;
    token: string;
    keys: string[];
    heard: number;
  };
  parentElement: HTMLElement;
  setStateValue(name: string, value: unknown): void;
  setTriggerValue(name: string, value: unknown): void;
}
