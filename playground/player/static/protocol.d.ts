// Written by `make protocol`. Change the Python declarations, not this file.

interface NoValues {
  [key: string]: never;
}

/** Where the player is, and how many epochs' metrics it has. */
interface PlayerState {
  revision: number;
  view: PartialView;
  known: number;
}

interface WalkAct {
  revision: number;
  view: PartialView;
  known: number;
  type: "act";
  name: "walk-next";
  values: NoValues;
}

interface PressButton {
  revision: number;
  view: PartialView;
  known: number;
  type: "act";
  name: "restart" | "new-weights" | "undo" | "cure" | "play-on" | "step-on" | "lesson-back" | "lesson-next" | "lesson-reset" | "lesson-leave";
  values: NoValues;
}

interface TypedWeight {
  name: string;
  text: string;
}

interface SetWeight {
  revision: number;
  view: PartialView;
  known: number;
  type: "act";
  name: "set-weight";
  values: TypedWeight;
}

interface FeatureChoice {
  feature: string;
  on: boolean;
}

interface SwitchFeature {
  revision: number;
  view: PartialView;
  known: number;
  type: "act";
  name: "feature";
  values: FeatureChoice;
}

interface NewPoint {
  inputs: [number] | [number, number];
  target: number;
}

interface AddPoint {
  revision: number;
  view: PartialView;
  known: number;
  type: "act";
  name: "add-point";
  values: NewPoint;
}

interface ErasedPoint {
  across: number;
  up: number;
}

interface ErasePoint {
  revision: number;
  view: PartialView;
  known: number;
  type: "act";
  name: "erase-point";
  values: ErasedPoint;
}

interface ControlValue {
  name: string;
  value: string | boolean | Array<string> | null;
}

interface UseControl {
  revision: number;
  view: PartialView;
  known: number;
  type: "act";
  name: "control";
  values: ControlValue;
}

interface Slider {
  low: number;
  high: number;
  log: boolean;
}

/** One control, as workspace/controls/control.py describes it. */
interface ControlSpec {
  name: string;
  kind: string;
  label: string;
  help: string;
  value: string | boolean | Array<string> | null;
  options: Array<[string, string]>;
  pictures: Array<string>;
  steps: [number, number] | null;
  slider: Slider | null;
  placeholder: string;
  disabled: boolean;
}

interface GroupSpec {
  name: string;
  paired: boolean;
  controls: Array<ControlSpec>;
}

interface SectionSpec {
  title: string;
  groups: Array<GroupSpec>;
}

/** Gives the controls to draw, whenever they have changed. */
interface ControlList {
  type: "controls";
  sections: Array<SectionSpec>;
  entries: number;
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

interface FeatureSwitch {
  name: string;
  label: string;
  on: boolean;
}

/** An output unit's two class targets, the value between them, and that value's net input. */
interface ClassRule {
  targets: [number, number];
  threshold: number;
  boundaryNet: number;
}

interface ClassStyle {
  name: string;
  colour: string;
  glyph: string;
}

interface PlaneAxis {
  column: number;
  name: string;
  levels: Array<string>;
}

interface Target {
  name: string;
  mean: number;
  spread: number;
}

/** The plane of inputs that the surface is drawn over. */
interface PlaneSpec {
  axes: Array<PlaneAxis>;
  spans: [[number, number], [number, number]];
  rest: Array<number>;
  note: string;
  isCurve: boolean;
  targets: Array<Target>;
  target: number;
  targetSpan: [number, number];
}

interface ExampleCounts {
  train: number;
  test: number;
}

/** The sequence that a recurrent network is shown, its right answer if it has one, and λ. */
interface SequenceSpec {
  x: Array<number>;
  target: Array<number> | null;
  leak: number;
  typed: boolean;
}

interface Palette {
  positive: string;
  negative: string;
  test: string;
}

interface Figures {
  network: Spec;
  surface: Spec;
  loss: Spec;
}

/** All that is needed to draw a run, apart from its frames. */
interface FigureSpec {
  sizes: Array<number>;
  activation: string;
  output: string;
  hiddenLimits: [number, number] | null;
  outputLimits: [number, number] | null;
  classRule: ClassRule;
  inputs: Array<Input>;
  features: Array<FeatureSwitch>;
  plane: PlaneSpec;
  classes: Array<ClassStyle>;
  drawableClasses: Array<ClassStyle> | null;
  examples: ExampleCounts;
  sequence: SequenceSpec | null;
  palette: Palette;
  templates: Record<string, Spec>;
  figures: Figures;
}

/** Some epochs' parameters and statuses, and the metrics that the player lacks. */
interface Frames {
  epochs: Array<number>;
  parameters: string;
  statuses: Array<[string, string, string]>;
  met: Array<Array<boolean>>;
  history: string;
  known: number;
  rows: number;
  ended: string | null;
}

/** Answers a request that was made for an older scene. */
interface NoFrames {
  type: "frames";
  revision: number;
  ticket: number;
}

/** Answers the request that had this ticket. */
interface FramesReply {
  type: "frames";
  revision: number;
  ticket: number;
  epochs: Array<number>;
  parameters: string;
  statuses: Array<[string, string, string]>;
  met: Array<Array<boolean>>;
  history: string;
  known: number;
  rows: number;
  ended: string | null;
}

/** Asks for `count` frames from `first` on, or for one as far ahead as time allows. */
interface FramesRequest {
  type: "frames";
  revision: number;
  ticket: number;
  first: number;
  count: number | "leap";
  known: number;
}

/** Asks for the hand-in at the epoch on screen, as a link or as a saved experiment. */
interface HandInRequest {
  revision: number;
  view: PartialView;
  known: number;
  type: "hand-in";
  ticket: number;
  form: "link" | "file";
  withTable: boolean | null;
}

/** Answers the hand-in request that had this ticket. */
interface HandInLink {
  type: "hand-in";
  ticket: number;
  epoch: number;
  missed: Array<string>;
  withTable: boolean | null;
  link: string;
  instead: string;
}

/** One piece of the saved experiment. A large one in one message would hold up a server. */
interface HandInFile {
  type: "hand-in-file";
  ticket: number;
  piece: string;
  isLast: boolean;
}

/** Says why a hand-in request could not be met. */
interface HandInRefused {
  type: "hand-in-refused";
  ticket: number;
  text: string;
}

/** Replaces what the player shows. Messages about an older revision are then ignored. */
interface Scene {
  link: string;
  view: View;
  neutral: View;
  title: string;
  note: string;
  goal: Array<string>;
  lesson: LessonCard | BadLesson | null;
  controls: Array<string>;
  present: boolean;
  marks: Array<Mark>;
  canUndo: boolean;
  walk: Walk | null;
  type: "scene";
  revision: number;
  fork: number | null;
  figureSpec: FigureSpec | null;
  first: Frames | null;
}

/** The values of the view that the player reports. One that is left out stays as it is. */
interface PartialView {
  epoch?: number;
  play?: boolean;
  speed?: number | "max";
  log?: boolean;
  show_test?: boolean;
  regions?: boolean;
  panel?: string;
}

/** Gives the workspace as text, for the tab to keep and to send back in a hello. */
interface Store {
  type: "store";
  value: string;
}

/** Says why an action was refused. */
interface Refused {
  type: "refused";
  text: string;
}

/** Asks for a scene. After a reload, it brings the last `Store`'s value. */
interface Hello {
  type: "hello";
  revision: number | null;
  view: PartialView;
  stored?: string | null;
}

/** Reports the player's view. */
interface At {
  revision: number;
  view: PartialView;
  known: number;
  type: "at";
}

/** The experiment to show, and where in it to be. */
interface SceneContent {
  link: string;
  view: View;
  neutral: View;
  title: string;
  note: string;
  goal: Array<string>;
  lesson: LessonCard | BadLesson | null;
  controls: Array<string>;
  present: boolean;
  marks: Array<Mark>;
  canUndo: boolean;
  walk: Walk | null;
}

/** One run with all of its frames. */
interface Recording {
  scene: SceneContent;
  figureSpec: FigureSpec;
  batches: Array<Frames>;
}

/** The part of the view that the player owns. */
interface View {
  epoch: number;
  play: boolean;
  speed: number | "max";
  log: boolean;
  show_test: boolean;
  regions: boolean;
  panel: string;
}

/** The stage of one update that is on screen. */
interface Walk {
  [key: string]: never;
}

/** The changes that were made at one epoch. */
interface Mark {
  epoch: number;
  labels: Array<string>;
}

/** The open step of a lesson, as plain text, and where its buttons lead. */
interface LessonCard {
  heading: string;
  question: string;
  watch: string;
  explanation: string;
  back: "step" | "lesson" | null;
  next: "step" | "lesson" | null;
}

/** Why the lesson that a link names cannot be opened. */
interface BadLesson {
  error: string;
}

/** A hello that names the tab's visit. */
interface ServerHello {
  type: "hello";
  revision: number | null;
  view: PartialView;
  stored?: string | null;
  token: string;
}

/** Stops the player, because a control has changed, and asks for its epoch. */
interface Hold {
  type: "hold";
  number: number;
}

/** Reports the epoch at which the hold of this number stopped the player. */
interface HoldAnswer {
  revision: number;
  view: PartialView;
  known: number;
  type: "at";
  hold: number;
}

/** Has the player rerun the page, whose controls are out of date. */
interface Refresh {
  type: "refresh";
}

/** Has the player open its Hand in dialog, which the page's Share dialog leads to. */
interface OpenHandIn {
  type: "open-hand-in";
}

/** Shows that the connection is alive. */
interface Heartbeat {
  type: "heartbeat";
}

/** Asks for one thing of hosts/site/host.py. A file's contents are given in base64. */
interface SiteRequest {
  type: "request";
  name: "open-link" | "open-saved" | "open-lesson" | "open-lesson-file" | "kind" | "present" | "link" | "file";
  text: string;
}

/** Answers a request, in the order of asking. */
interface SiteAnswer {
  type: "answer";
  text: string;
  error: string;
}

/** Lists what a TensorFlow Playground link had that could not be carried over. */
interface LeftBehind {
  type: "left-behind";
  sentences: Array<string>;
}

/** Says why there is nothing to show. */
interface BadLink {
  type: "bad-link";
  text: string;
  needsTable: boolean;
}

type Act = PressButton | SetWeight | SwitchFeature | AddPoint | ErasePoint | UseControl | WalkAct;

type ToPython = Hello | At | PressButton | SetWeight | SwitchFeature | AddPoint | ErasePoint | UseControl | WalkAct | FramesRequest | HandInRequest;

type HandInReply = HandInLink | HandInFile | HandInRefused;

type ToPlayer = Scene | FramesReply | NoFrames | Store | Refused | HandInLink | HandInFile | HandInRefused;

type FromServer = Scene | FramesReply | NoFrames | Store | Refused | HandInLink | HandInFile | HandInRefused | Hold | Refresh | OpenHandIn | Heartbeat;

type ToServer = ServerHello | HoldAnswer | At | PressButton | SetWeight | SwitchFeature | AddPoint | ErasePoint | UseControl | WalkAct | FramesRequest | HandInRequest;

type FromSite = Scene | FramesReply | NoFrames | Store | Refused | HandInLink | HandInFile | HandInRefused | ControlList | SiteAnswer | LeftBehind | BadLink;

type ToSite = Hello | At | PressButton | SetWeight | SwitchFeature | AddPoint | ErasePoint | UseControl | WalkAct | FramesRequest | HandInRequest | SiteRequest;
