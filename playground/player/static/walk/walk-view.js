// Shows Step by step in place of the run.

/** @import { Playback } from "../core/playback.js" */

export class WalkView {
  /**
   * @param {HTMLElement} root
   * @param {Playback} playback
   */
  constructor(root, playback) {
    this.root = root;
    this.playback = playback;
  }

  /** Show the scene's walk, or hide it if there is none. Called for every change of state. */
  show() {}

  /** Have the next `show` draw everything afresh, after a change of size, theme or figure spec. */
  draw() {}

  remove() {}
}
