// Keeps what the address does not hold in the tab's storage, so that a reload does not lose it.

/** @import { Playback } from "./core/playback.js" */

const [ARRIVAL] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);

/** Keeps the workspace, as Python last wrote it, and the player's view. */
export class TabStorage {
  /** @type {Pick<Hello, "stored"> & {view?: PartialView}} */
  #saved = {};

  /** @param {Playback} playback */
  constructor(playback) {
    this.playback = playback;
    const saved = keepInTab("workspace", () => {
      const { stored, view } = this.kept;
      return { stored, view: { ...view, play: false } };
    });
    if (ARRIVAL?.type === "reload") this.#saved = saved; // on any other arrival, the link decides
  }

  /** @param {string} stored The workspace, as text that only Python reads. */
  store(stored) {
    this.#saved = { stored };
  }

  /** The part of a hello that restores this tab on a host that does not know it. */
  get kept() {
    const { scene, view } = this.playback;
    return { stored: this.#saved.stored, view: (scene ? view : this.#saved.view) ?? {} };
  }
}

/**
 * Save a value whenever the page is left. Return the last one that this tab saved.
 * @template {Record<string, unknown>} Value
 * @param {string} key
 * @param {() => Value} current
 * @returns {Partial<Value>}
 */
export function keepInTab(key, current) {
  addEventListener("pagehide", () => {
    sessionStorage.removeItem(key); // if the new value does not fit, the old one must not return
    sessionStorage.setItem(key, JSON.stringify(current()));
  });
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "{}");
  } catch {
    return {}; // a page inside another site's frame may have no storage
  }
}
