// What a reload must not lose, though the address may not hold it. It stays in the tab's storage.

/** @import { Playback } from "./playback.js" */

const [ARRIVAL] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);

export class TabStorage {
  /** What Python last said that the forms hold, by their widgets' keys. @type {Spec} */
  drafts = beforeReload("drafts");
  /** Newer than that, or the same. @type {Spec} */
  #typed = {};
  /** The workspace as Python last wrote it, and the player's view. @type {{stored?: string, view?: View}} */
  #left = beforeReload("workspace");

  /** @param {Playback} playback */
  constructor(playback) {
    this.playback = playback;
    addEventListener("input", ({ target }) => this.#noteTyping(target), { capture: true });
    addEventListener("pagehide", () => {
      const { stored, view, drafts } = this.kept;
      // If the new values do not fit, the old ones must not return.
      for (const key of ["workspace", "drafts"]) sessionStorage.removeItem(key);
      sessionStorage.setItem(
        "workspace",
        JSON.stringify({ stored, view: { ...view, play: false } }),
      );
      sessionStorage.setItem("drafts", JSON.stringify(drafts));
    });
  }

  /** @param {string} stored The workspace, as text that only Python reads. */
  store(stored) {
    this.#left = { stored };
  }

  /** What to tell a host that does not know this tab. */
  get kept() {
    const { scene, view } = this.playback;
    const drafts = { ...this.drafts, ...this.#typed };
    return { stored: this.#left.stored, view: (scene ? view : this.#left.view) ?? {}, drafts };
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
