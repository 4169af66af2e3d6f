// The player on the page: it draws whatever the playback announces.

import { showBanner, showGoal } from "./banner.js";
import { part, themeOf } from "./dom.js";
import { showFeatureSwitches } from "./feature-switches.js";
import { followOpenedTabs } from "./inside.js";
import { LossFigure } from "./loss-figure.js";
import { NetworkFigure } from "./network-figure.js";
import { Pen } from "./pen.js";
import { SequenceFigure } from "./sequence-figure.js";
import { SurfaceFigure } from "./surface-figure.js";
import { Transport } from "./transport.js";
import { UnrolledFigure } from "./unrolled-figure.js";
import { WeightEditor } from "./weight-editor.js";
/** @import { Playback } from "./playback.js" */

const SETTLE_MS = 120; // a picture that has stood this long is drawn again in full detail
const CONTROL_MS = 150; // about how long Streamlit takes to send a control's new value

export class Player {
  #removal = new AbortController();
  /**
   * The two figures that depend on the kind of network.
   * @type {{network: NetworkFigure | UnrolledFigure, surface: SurfaceFigure | SequenceFigure, pen: Pen} | null}
   */
  #pair = null;
  /** What the figures were last drawn for, and last showed. */
  #drawn = { look: /** @type {Look | null} */ (null), test: false };
  #shown = "";
  #settling = 0;
  #sizes = "";
  #resizes = new ResizeObserver(() => {
    requestAnimationFrame(() => this.#sizes !== this.#measured && this.redraw());
  });

  /**
   * @param {HTMLElement} root
   * @param {Playback} playback
   */
  constructor(root, playback) {
    this.root = root;
    this.playback = playback;
    this.transport = new Transport(root, playback);
    this.editor = new WeightEditor(root, playback);
    this.loss = new LossFigure(part(root, "loss-curve"), playback);

    const { signal } = this.#removal;
    followOpenedTabs(signal);
    // Frames would hold up a control's message, and the run is about to stop for it anyway.
    addEventListener(
      "pointerup",
      ({ target }) => {
        const isChoice = target instanceof Element && target.closest("[role=option], button");
        if (isChoice && !root.contains(target)) playback.giveWay(CONTROL_MS);
      },
      { signal, capture: true },
    );
    playback.addEventListener("frame", () => this.#showFrame(), { signal });
    playback.addEventListener("state", () => this.#showState(), { signal });
    for (const plot of root.querySelectorAll("[data-part=plot]")) this.#resizes.observe(plot);
    this.#showControls();
  }

  /** After a change of size or theme. */
  redraw() {
    if (this.#removal.signal.aborted) return;
    this.#drawn.look = null;
    this.#showFrame();
  }

  remove() {
    if (this.#removal.signal.aborted) return;
    this.#removal.abort();
    this.#resizes.disconnect();
    clearTimeout(this.#settling);
    for (const each of [this.#pair?.network, this.#pair?.surface, this.loss]) each?.figure.remove();
    this.playback.set({ play: false });
  }

  /** The parts of the view that change the picture of a frame. */
  get #viewed() {
    const { play, log, show_test, regions } = this.playback.view;
    return String([play, log, show_test, regions]);
  }

  get #measured() {
    const plots = [...this.root.querySelectorAll("[data-part=plot]")];
    return String(plots.map((plot) => [plot.clientWidth, plot.clientHeight]));
  }

  #showControls() {
    this.transport.showState();
    if (this.playback.scene) showBanner(this.root, this.playback.scene);
  }

  #showState() {
    this.#showControls();
    if (this.#viewed !== this.#shown) this.#showFrame();
  }

  /** A new look waits for its first frame, so that two runs never share the screen. */
  #showFrame(still = false) {
    const { look, frame, view } = this.playback;
    clearTimeout(this.#settling);
    if (!look || !frame) return;
    const { network, surface, pen } = this.#pairFor(look);
    if (look !== this.#drawn.look) {
      this.#dressFor(look);
      pen.offer(look);
      this.transport.showFrame(look, frame); // the figures get the room that it leaves
      showGoal(this.root, frame);
      this.#sizes = this.#measured;
      network.draw(look);
      this.loss.draw();
    }
    if (look !== this.#drawn.look || view.show_test !== this.#drawn.test) surface.draw(look, view);
    this.#drawn = { look, test: view.show_test };
    this.#shown = this.#viewed;
    network.show(frame, still);
    surface.show(frame, view, still);
    this.loss.show();
    this.transport.showFrame(look, frame);
    showGoal(this.root, frame);
    this.editor.show();
    if (!still && !view.play) this.#settling = setTimeout(() => this.#showFrame(true), SETTLE_MS);
  }

  /** @param {Look} look */
  #pairFor({ sequence }) {
    if (this.#pair && this.#pair.surface instanceof SequenceFigure === Boolean(sequence)) {
      return this.#pair;
    }
    for (const each of [this.#pair?.network, this.#pair?.surface]) each?.figure.remove();
    const surface = new (sequence ? SequenceFigure : SurfaceFigure)(part(this.root, "surface"));
    const network = new (sequence ? UnrolledFigure : NetworkFigure)(part(this.root, "network"), {
      preview: (unit) => surface instanceof SurfaceFigure && surface.preview(unit),
      edit: (unit, source) => this.editor.open(unit, source),
    });
    return (this.#pair = { network, surface, pen: new Pen(surface.figure, this.playback) });
  }

  /**
   * Everything around the figures that depends on the look.
   * @param {Look} look
   */
  #dressFor(look) {
    const { root } = this;
    if (root.dataset.sizes !== String(look.sizes)) this.editor.close();
    root.dataset.sizes = String(look.sizes);
    root.style.colorScheme = themeOf(root);
    root.classList.toggle("tested", look.examples.test > 0);
    root.classList.toggle("classifies", look.classes.length > 0);
    root.classList.toggle("sequences", Boolean(look.sequence));
    for (const [name, colour] of Object.entries(look.palette)) {
      root.style.setProperty(`--${name}`, colour);
    }
    showFeatureSwitches(part(root, "features"), look, this.playback);
    this.#showControls();
  }
}
