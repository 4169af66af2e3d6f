// Shows Practice under Step by step's network: the question, the box, the feedback and the ending.

import { element, fillMenu, part, partsOf, refill, write } from "../dom.js";
import { keepInTab } from "../tab-storage.js";
import { equation, formula } from "./working-view.js";

const PHONE = "(max-width: 760px)";

/** @typedef {{asked?: string, text?: string}} Draft An answer not yet sent, and its question. */

/** @type {() => Draft} */
let currentDraft = () => draftAtReload;
/** @type {Draft} */
let draftAtReload = keepInTab("practice", () => currentDraft());

export class PracticeView {
  /** The text that Python is checking. It returns to the box if it cannot be read. */
  #sent = "";
  /** Whether a button has asked for a problem, whose box should then get the focus. */
  #isAwaited = false;
  /** @type {Practice | null} */
  #shown = null;

  /**
   * @param {HTMLElement} section
   * @param {(action: Action) => void} act
   */
  constructor(section, act) {
    this.panel = part(section, "practice");
    this.part = partsOf(section, "practice-");
    const box = (this.box = this.part("box"));
    this.part("form").onsubmit = (event) => {
      event.preventDefault();
      box.focus({ preventScroll: true });
      if (!box.value.trim()) return;
      [this.#sent, box.value] = [box.value, ""];
      act({ name: "practice-try", values: { text: this.#sent } });
    };
    // A button that took the focus would close a phone's keyboard.
    this.part("form").onmousedown = (event) => {
      if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
    };
    // A phone's number pad has no minus sign, and no other signs.
    for (const key of this.part("keys").querySelectorAll("button")) {
      key.onclick = () => {
        box.focus({ preventScroll: true });
        box.setRangeText(key.value, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
      };
    }
    box.oninput = () => this.#keepAboveKeyboard();
    box.onclick = () => this.#keepAboveKeyboard();
    this.part("help").onclick = () => act({ name: "practice-help", values: {} });
    this.part("leave").onclick = () => act({ name: "practice-leave", values: {} });
    const notation = this.part("notation");
    notation.onchange = () => act({ name: "walk-notation", values: { notation: notation.value } });

    const start = (/** @type {Action} */ action) => {
      this.part("menu").removeAttribute("open");
      this.#isAwaited = true;
      box.value = "";
      act(action);
    };
    for (const name of ["start", "again"])
      this.part(name).onclick = () => start({ name: "practice-start", values: {} });
    this.part("undo").onclick = () => start({ name: "undo", values: {} });
    this.part("new").onclick = () => start({ name: "practice-new", values: {} });
    for (const units of /** @type {const} */ (["perceptron", "logistic", "relu"])) {
      this.part(units).onclick = () => start({ name: "practice-draw", values: { units } });
    }
  }

  /** @param {WalkStage} stage */
  offer({ whyNoPractice, canCarryOn }) {
    write(this.part("start"), canCarryOn ? "Carry on" : "The network on screen");
    this.part("start").classList.toggle("primary", canCarryOn);
    this.part("logistic").classList.toggle("primary", !canCarryOn);
    this.part("start").disabled = Boolean(whyNoPractice);
    write(this.part("why-not"), whyNoPractice);
  }

  /** @param {Practice | null} practice */
  show(practice) {
    if (practice === this.#shown) return; // a change of size must not scroll the page
    this.#shown = practice;
    this.#sent = "";
    const hadFocus = this.box.matches(":focus");
    this.panel.hidden = this.part("side").hidden = !practice;
    if (!practice) return;
    const { question, ending } = practice;
    this.part("form").hidden = !question;
    this.part("end").hidden = !ending;
    if (question) {
      this.#showQuestion(question);
      this.#keepDraft(question);
    }
    if (ending) this.#showEnding(ending);
    this.#showResults(practice);
    if (hadFocus || this.#isAwaited) {
      (question ? this.box : this.part("end")).focus({ preventScroll: true });
      this.#keepAboveKeyboard();
    }
    this.#isAwaited = false;
  }

  /**
   * Show the verdict on the last try, or the trouble that kept it from being checked.
   * @param {Practice} practice
   * @param {string} trouble
   */
  showVerdict({ question }, trouble) {
    const verdict = this.part("verdict");
    const words = trouble ? element("span", {}, trouble) : formula("", question?.verdict ?? "");
    refill(verdict, [words]);
    verdict.dataset.verdict = trouble ? "trouble" : (question?.tone ?? "none");
    if (trouble && this.#sent) {
      this.box.value ||= this.#sent;
      this.#sent = "";
    }
  }

  /**
   * Make the box's text outlast a reload, which brings it back for the same question only.
   * @param {PracticeQuestion} question
   */
  #keepDraft({ title, given }) {
    const asked = JSON.stringify([title, given]);
    if (draftAtReload.asked === asked) this.box.value ||= draftAtReload.text ?? "";
    draftAtReload = {};
    currentDraft = () => ({ asked, text: this.box.value });
  }

  /** Scroll a phone's page so that all from the question to the feedback is at its top. */
  #keepAboveKeyboard() {
    if (matchMedia(PHONE).matches) this.panel.scrollIntoView({ block: "start" });
  }

  /** @param {PracticeQuestion} question */
  #showQuestion({ count, title, lines, given, hint, help }) {
    refill(this.part("question"), [formula("", title), element("small", {}, count)]);
    const written = lines.map((line) => {
      const [name, sides] = equation(line);
      return element("span", { className: "line" }, name, " ", sides);
    });
    refill(this.part("formula"), written);
    refill(
      this.part("given"),
      given.map((each) => formula("", each)),
    );
    refill(this.part("hint"), hint ? [formula("", hint)] : []);
    write(this.part("help"), help);
  }

  /** @param {PracticeEnding} ending */
  #showEnding({ score, outcome, weights, slips, offersNew }) {
    write(this.part("score"), score);
    write(this.part("outcome"), outcome);
    refill(
      this.part("weights"),
      weights.map((weight) => element("li", {}, weight)),
    );
    write(this.part("slips-title"), slips.length ? "Slips to watch for:" : "");
    refill(
      this.part("slips"),
      slips.map((slip) => element("li", {}, slip)),
    );
    this.part("new").hidden = !offersNew;
  }

  /** @param {Practice} practice */
  #showResults({ results, notation, notations, canLeave, canUndo }) {
    const items = results.map(({ text, mark }) =>
      element("li", { className: mark }, formula("", text)),
    );
    refill(this.part("results"), items);
    const menu = /** @type {HTMLSelectElement} */ (part(this.part("side"), "practice-notation"));
    fillMenu(menu, notations, notation);
    this.part("symbols").hidden = notations.length === 1;
    this.part("leave").hidden = !canLeave;
    this.part("again").hidden = !canLeave || !results.length;
    this.part("undo").hidden = !canLeave || !canUndo;
  }
}
