// Keeps what is typed into forms, for as long as the tab is open, and gives it to each new visit.
// A talk takes longer to write, so the browser keeps it for the next tab too.

import { keepInTab } from "../tab-storage.js";

const TEXT_FIELD = "textarea, [type=text]:not([role=combobox])";
const TALK = "draft-talk";

export class Drafts {
  /** The widgets' values as Python last gave them, by key. @type {Record<string, unknown>} */
  #entered = { ...keptTalk(), ...keepInTab("drafts", () => this.#values) };
  /** The latest text of each field, which Python gets only when the field is left. */
  #typed = /** @type {Record<string, string>} */ ({});
  /** Names the visit whose widgets hold these drafts. */
  #token = "";
  /** The talk as Python last packed it. Only a change is kept, or an idle tab would undo another's. */
  #talk = /** @type {string | null} */ (null);

  constructor() {
    addEventListener("input", ({ target }) => this.#noteTyping(target), { capture: true });
  }

  /**
   * Give the drafts to a visit that lacks them, or else take the visit's own.
   * @param {DraftsComponent} component
   */
  follow(component) {
    const { token, values, restored, talk } = component.data;
    if (token !== this.#token && !restored && Object.keys(this.#values).length) {
      component.setStateValue("saved", { token, values: this.#values });
    } else {
      this.#token = token;
      this.#entered = values;
      if (this.#talk !== null && talk !== this.#talk) keepTalk(talk ? { [TALK]: talk } : {});
      this.#talk = talk;
    }
  }

  /** @returns {Record<string, unknown>} */
  get #values() {
    return { ...this.#entered, ...this.#typed };
  }

  /** @param {EventTarget | null} field */
  #noteTyping(field) {
    if (!(field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement)) return;
    const key = field.closest("[class*=st-key-]")?.className.match(/st-key-(draft-\S+)/)?.[1];
    if (!key || !field.matches(TEXT_FIELD)) return;
    this.#typed[key] = field.value;
    if (key.startsWith(TALK) && this.#talk) keepTalk({ [TALK]: this.#talk, [key]: field.value });
  }
}

/** @param {Record<string, string>} values */
function keepTalk(values) {
  try {
    localStorage.setItem(TALK, JSON.stringify(values));
  } catch {
    // A page inside another site's frame may have no storage.
  }
}

/** @returns {Record<string, string>} */
function keptTalk() {
  try {
    return JSON.parse(localStorage.getItem(TALK) ?? "{}");
  } catch {
    return {};
  }
}
