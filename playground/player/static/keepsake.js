// What a reload must not lose, though the address may not hold it. It stays in the tab's storage.

import { linkTo } from "./address.js";
/** @import { Playback } from "./playback.js" */

const [ARRIVAL] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);

export class Keepsake {
  /** What Python last said that the forms hold, by their widgets' keys. @type {Spec} */
  drafts = beforeReload("drafts");
  /** Newer than that, or the same. @type {Spec} */
  #typed = {};
  #left = beforeReload("left");

  /** @param {Playback} playback */
  constructor(playback) {
    this.playback = playback;
    playback.addEventListener("state", () => this.#comeBack(), { once: true });
    addEventListener("input", ({ target }) => this.#noteTyping(target), { capture: true });
    addEventListener("pagehide", () => {
      sessionStorage.removeItem("drafts"); // if the new ones do not fit, the old must not return
      sessionStorage.setItem("left", JSON.stringify(this.#latest));
      sessionStorage.setItem("drafts", JSON.stringify(this.kept.drafts));
    });
  }

  /** @returns {Spec} */
  get #latest() {
    const { scene, view } = this.playback;
    if (!scene) return this.#left;
    const { link, aside, wayBack } = scene;
    const address = linkTo(scene, { ...view, play: false });
    return { link, aside, wayBack, address, epoch: view.epoch };
  }

  /** For a server that does not know this tab. */
  get kept() {
    const { aside, wayBack } = this.#latest;
    return { aside, wayBack, drafts: { ...this.drafts, ...this.#typed } };
  }

  /** Changing page empties the address for a moment, and a reload may have come just then. */
  get lostAddress() {
    return ARRIVAL?.name.includes("?") ? null : this.#left.address;
  }

  /**
   * Python hears of a field's text only when the field is left.
   * @param {EventTarget | null} field
   */
  #noteTyping(field) {
    if (!(field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement)) return;
    if (!field.matches("textarea, [type=text]:not([role=combobox])")) return;
    const key = field.closest(".stElementContainer")?.className.match(/st-key-(draft-\S+)/)?.[1];
    if (key) this.#typed[key] = field.value;
  }

  /** While playing, the address is up to a second behind. A reload must not lose that second. */
  #comeBack() {
    const { link, epoch } = this.#left;
    if (link && link === this.playback.scene?.link) this.playback.seek(epoch);
  }
}

/**
 * What this tab stored, if the page has just been reloaded.
 * @param {string} key
 * @returns {Spec}
 */
function beforeReload(key) {
  try {
    return ARRIVAL?.type === "reload" ? JSON.parse(sessionStorage.getItem(key) ?? "{}") : {};
  } catch {
    return {}; // a page inside another site's frame may have no storage
  }
}
