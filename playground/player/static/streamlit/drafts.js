// Keeps what is typed into forms, for as long as the tab is open, and gives it to each new visit.

import { keepInTab } from "../tab-storage.js";

const TEXT_FIELD = "textarea, [type=text]:not([role=combobox])";

export class Drafts {
  /** The widgets' values as Python last gave them, by key. @type {Record<string, unknown>} */
  #entered = keepInTab("drafts", () => this.#values);
  /** The latest text of each field, which Python gets only when the field is left. */
  #typed = /** @type {Record<string, string>} */ ({});
  /** Names the visit whose widgets hold these drafts. */
  #token = "";

  constructor() {
    addEventListener("input", ({ target }) => this.#noteTyping(target), { capture: true });
  }

  /**
   * Give the drafts to a visit that lacks them, or else take the visit's own.
   * @param {DraftsComponent} component
   */
  follow(component) {
    const { token, values, restored } = component.data;
    if (token !== this.#token && !restored && Object.keys(this.#values).length) {
      component.setStateValue("saved", { token, values: this.#values });
    } else {
      this.#token = token;
      this.#entered = values;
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
    if (key && field.matches(TEXT_FIELD)) this.#typed[key] = field.value;
  }
}
