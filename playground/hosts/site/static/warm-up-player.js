// The first picture takes several times as long to draw as any later one, since the browser compiles
// the player and Plotly as it goes. A page that waits for Python has time to get that over with.

import { browserPlayback } from "../../../player/static/browser-playback.js";
import { Player } from "../../../player/static/player.js";

/**
 * Draw a recording's first frame in a copy of the player that is never put on the page.
 * @param {HTMLElement} copy Of the player's markup.
 * @param {RecordedPart} recorded
 */
export function warmUpPlayer(copy, { scene, figureSpec, first }) {
  const playback = browserPlayback(() => {});
  const player = new Player(copy, playback);
  playback.addEventListener("frame", () => setTimeout(() => player.remove()));
  playback.load({ ...scene, type: "scene", revision: 1, fork: 0, figureSpec, first });
}
