// Creates a playback that runs on the browser's clock and follows its reduced-motion setting.

import { Playback } from "./core/playback.js";

/** @type {Clock} */
const CLOCK = {
  now: () => performance.now(),
  requestFrame: (tick) => requestAnimationFrame(tick),
  isHidden: () => document.hidden,
};

/** @param {(message: PlaybackMessage) => void} send */
export function browserPlayback(send) {
  return new Playback(send, CLOCK, () => matchMedia("(prefers-reduced-motion: reduce)").matches);
}
