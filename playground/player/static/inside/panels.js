// Shows the panel that takes the surface's place, and the tabs that choose it.

/** @import { Playback } from "../core/playback.js" */

export class Panels {
  /**
   * @param {HTMLElement} root
   * @param {Playback} playback
   */
  constructor(root, playback) {
    this.root = root;
    this.playback = playback;
  }

  /** Whether a panel stands in the surface's place. */
  get isOpen() {
    return false;
  }

  /** Show everything that does not depend on the frame. */
  showState() {}

  /**
   * @param {Frame} _frame
   * @param {boolean} _still Whether it has stood long enough to be drawn in full detail.
   */
  show(_frame, _still) {}

  /** Have the next `show` draw everything afresh, after a change of size, theme or figure spec. */
  draw() {}

  remove() {}
}
