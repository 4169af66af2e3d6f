// Runs the row of datasets that a phone shows above the figures, since its settings are put away.

import { part } from "../dom.js";
/** @import { Playback } from "../core/playback.js" */

export class DatasetStrip {
  #chosen = "";

  /**
   * @param {HTMLElement} root
   * @param {Playback} playback
   */
  constructor(root, playback) {
    this.playback = playback;
    this.strip = part(root, "datasets");
    this.tiles = this.strip.querySelectorAll("button");
    for (const tile of this.tiles) {
      tile.onclick = () => playback.actInTurn({ name: "dataset", values: { name: tile.value } });
    }
  }

  show() {
    const dataset = this.playback.scene?.dataset ?? "";
    if (dataset === this.#chosen) return;
    this.#chosen = dataset;
    for (const tile of this.tiles) {
      tile.ariaPressed = String(tile.value === dataset);
      if (tile.value === dataset)
        this.strip.scrollLeft = tile.offsetLeft - (this.strip.clientWidth - tile.offsetWidth) / 2;
    }
  }
}
