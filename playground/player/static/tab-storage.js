// Keeps what the address does not hold in the tab's storage, so that a reload does not lose it.

/** @import { Playback } from "./core/playback.js" */

const [ARRIVAL] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);

const TIMELINES_KEPT = 21; // the run on screen, and those that Undo keeps across a reload

/** Keeps the workspace, as Python last wrote it, the player's view, and how far runs were seen. */
export class TabStorage {
  /** @type {Pick<Hello, "stored"> & {view?: PartialView}} */
  #saved = {};

  /** @param {Playback} playback */
  constructor(playback) {
    this.playback = playback;
    const saved = keepInTab("workspace", () => {
      const { stored, view } = this.kept;
      const furthest = [...playback.furthest];
      if (playback.scene) furthest.push([playback.scene.link, playback.reached]);
      return { stored, view: { ...view, play: false }, furthest: furthest.slice(-TIMELINES_KEPT) };
    });
    if (ARRIVAL?.type !== "reload") return; // on any other arrival, the link decides
    this.#saved = saved;
    playback.furthest = new Map(saved.furthest);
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
