// The start of an exported file: the same player, fed from recorded frames in place of a server.

import { part, write } from "./dom.js";
import { keepPlotly } from "./figure.js";
import { listenForKeys, playerAction } from "./keys.js";
import { Playback } from "./playback.js";
import { Player } from "./player.js";

keepPlotly(Plotly);

/** @typedef {{title: string, question: string, watch: string, explanation: string}} Step */
/** @type {{scene: Scene, reels: Frames[], step: Step | null}[]} */
const acts = JSON.parse(document.getElementById("acts")?.textContent ?? "");
const lesson = /** @type {HTMLElement} */ (document.getElementById("lesson"));
const playback = new Playback((message) => setTimeout(() => answer(message)));
const player = new Player(/** @type {HTMLElement} */ (document.querySelector(".player")), playback);
let [current, revision] = [0, 0];

/** @param {any} message What the playback would have said to Python. */
function answer(message) {
  if (message.revision !== revision) return;
  if (message.type === "frames") {
    const wanted = message.first + (message.count === "leap" ? 1 : 0);
    const reel = acts[current].reels.findLast(({ epochs }) => epochs[0] <= wanted);
    if (reel) playback.receive({ ...reel, revision, ticket: message.ticket });
  } else if (message.type === "act") {
    // Nothing can be trained here, so Play at the end goes round again.
    const epoch = message.name === "step-on" ? message.view.epoch : 0;
    show({ ...message.view, epoch, play: message.name === "play-on" });
  }
}

/** @param {View} view */
function show(view) {
  const { scene, reels } = acts[current];
  playback.load({ ...scene, revision: ++revision, fork: 0, view });
  for (const reel of reels) playback.film.add({ ...reel, epochs: [], parameters: "" });
  playback.reached = playback.film.end;
}

/** @param {number} index */
function turnTo(index) {
  if (!acts[index]) return;
  current = index;
  const { scene, step } = acts[index];
  show(scene.view);
  if (!step) return;
  write(part(lesson, "heading"), `${index + 1} of ${acts.length}: ${step.title}`);
  for (const name of /** @type {const} */ (["question", "watch", "explanation"])) {
    write(part(lesson, name), step[name]);
    part(lesson, name).hidden = !step[name];
  }
  Object.assign(part(lesson, "why"), { hidden: !step.explanation, open: false });
  part(lesson, "steps").hidden = false;
  part(lesson, "previous").disabled = index === 0;
  part(lesson, "next").disabled = index === acts.length - 1;
}

part(lesson, "previous").onclick = () => turnTo(current - 1);
part(lesson, "next").onclick = () => turnTo(current + 1);
listenForKeys((key) => {
  const by = { PageDown: 1, PageUp: -1 }[key];
  return by ? () => turnTo(current + by) : playerAction(playback, key);
});
matchMedia("(prefers-color-scheme: dark)").onchange = () => player.redraw();
turnTo(0);
