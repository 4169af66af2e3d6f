// Shows the panel that takes the surface's place, and the tabs that choose it.

import { element, part, write } from "../dom.js";
import { Figure } from "../figures/figure.js";
import { GradientsPanel } from "./gradients-panel.js";
import { HiddenPanel } from "./hidden-panel.js";
import { LandscapePanel } from "./landscape-panel.js";
import { AnswersPanel, ConfusionPanel } from "./mistakes-panel.js";
import { Surveys } from "./surveys.js";
/** @import { Playback } from "../core/playback.js" */

/**
 * A panel draws its figure when it is made. `show` moves it, and returns the line of numbers under
 * it. `tip` gives the lines to show beside the pointer.
 * @typedef {{show(frame: Frame): string, tip?(pointer: {x: number, y: number}): string[]}} Panel
 */

/**
 * @param {Figure} figure
 * @param {FigureSpec} figureSpec
 * @param {Survey} survey
 * @param {number} view Which of the survey's views to draw.
 * @returns {Panel}
 */
function panelFor(figure, figureSpec, survey, view) {
  if (survey.panel === "landscape") return new LandscapePanel(figure, figureSpec, survey);
  if (survey.panel === "hidden") return new HiddenPanel(figure, figureSpec, survey, view);
  if (survey.panel === "gradients") return new GradientsPanel(figure, figureSpec, survey);
  if (figureSpec.classes.length) return new ConfusionPanel(figure, figureSpec, survey, view);
  return new AnswersPanel(figure, figureSpec, survey);
}

export class Panels {
  #removal = new AbortController();
  /** @type {{survey: Survey, panel: Panel} | null} */
  #drawn = null;
  /** The tabs on the page, as JSON. */
  #tabs = "";
  /** The view last chosen from each menu, by the menu's labels. @type {Map<string, number>} */
  #chosen = new Map();

  /**
   * @param {HTMLElement} root
   * @param {Playback} playback
   */
  constructor(root, playback) {
    this.playback = playback;
    this.surveys = new Surveys(playback);
    this.holder = part(root, "inside");
    this.contents = [...this.holder.children];
    this.tabs = part(root, "panel-tabs");
    this.sentence = part(this.holder, "sentence");
    this.reading = part(this.holder, "reading");
    /** @type {HTMLSelectElement} */
    this.menu = part(this.holder, "panel-view");
    this.figure = new Figure(this.holder, { hover: () => this.#say(), unzoom: () => {} });

    this.tabs.onkeydown = (event) => this.#moveAlongTabs(event);
    this.menu.onchange = () => {
      this.#chosen.set(this.menu.textContent, this.menu.selectedIndex);
      this.draw();
      this.#showAgain();
    };
    const hear = (/** @type {Event} */ event) => {
      this.surveys.receive(/** @type {CustomEvent<SurveyReply>} */ (event).detail);
      this.#showAgain();
    };
    playback.addEventListener("survey", hear, { signal: this.#removal.signal });
  }

  /** Whether a panel stands in the surface's place. */
  get isOpen() {
    return this.playback.panel !== "surface";
  }

  /** Show everything that does not depend on the frame. */
  showState() {
    const { figureSpec, panel } = this.playback;
    const tabs = figureSpec?.panels ?? [];
    if (JSON.stringify(tabs) !== this.#tabs) {
      this.#tabs = JSON.stringify(tabs);
      const buttons = tabs.map(({ name, label, title }) => {
        const onclick = () => this.playback.set({ panel: name });
        return element("button", { role: "tab", value: name, title, onclick }, label);
      });
      this.tabs.replaceChildren(...buttons);
    }
    for (const tab of this.tabs.querySelectorAll("button")) {
      tab.ariaSelected = String(tab.value === panel);
      tab.tabIndex = tab.value === panel ? 0 : -1;
      if (tab.value === panel) this.holder.ariaLabel = tab.title;
    }
    // A closed panel leaves the page, so that the section always holds just the figure on show.
    this.holder.hidden = !this.isOpen;
    if (this.isOpen !== this.holder.hasChildNodes())
      this.holder.replaceChildren(...(this.isOpen ? this.contents : []));
    if (this.#drawn?.survey.panel !== panel) this.holder.ariaBusy = String(this.isOpen);
  }

  /**
   * @param {Frame} frame
   * @param {boolean} still Whether it has stood long enough to be drawn in full detail.
   */
  show(frame, still) {
    const { figureSpec } = this.playback;
    const survey = this.surveys.at(frame.epoch, still);
    this.holder.ariaBusy = String(!survey);
    if (!figureSpec || !survey) return;
    if (survey !== this.#drawn?.survey) {
      const view = this.#offerViews(survey);
      write(this.sentence, survey.views[view].sentence); // first, as the figure gets what is left
      this.figure.describe(survey.views[view].sentence);
      this.#drawn = { survey, panel: panelFor(this.figure, figureSpec, survey, view) };
    }
    write(this.reading, this.#drawn.panel.show(frame));
    this.#say();
  }

  /** Have the next `show` draw everything afresh, after a change of size, theme or figure spec. */
  draw() {
    this.#drawn = null;
  }

  remove() {
    this.#removal.abort();
    this.figure.remove();
    this.holder.replaceChildren(...this.contents); // for the next player on the same markup
  }

  #showAgain() {
    const { frame, view } = this.playback;
    if (this.isOpen && frame) this.show(frame, !view.play);
  }

  /**
   * Fill the menu with a survey's views, and return the one to draw.
   * @param {Survey} survey
   */
  #offerViews({ views }) {
    this.menu.replaceChildren(...views.map(({ label }) => element("option", {}, label)));
    this.menu.hidden = views.length === 1;
    return (this.menu.selectedIndex = this.#chosen.get(this.menu.textContent) ?? 0);
  }

  /** @param {KeyboardEvent} event */
  #moveAlongTabs(event) {
    const tabs = [...this.tabs.querySelectorAll("button")];
    const at = tabs.findIndex((tab) => tab === event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    tabs.at(to % tabs.length)?.focus();
    tabs.at(to % tabs.length)?.click();
  }

  #say() {
    const { pointer } = this.figure;
    this.figure.say((pointer && this.#drawn?.panel.tip?.(pointer)) ?? []);
  }
}
