// Starts the player in an exported file, and feeds it recorded frames in place of a server.

import { part, write } from "./dom.js";
import { keepPlotly } from "./figures/figure.js";
import { listenForKeys, playerAction } from "./controls/keys.js";
import { browserPlayback } from "./browser-playback.js";
import { Player } from "./player.js";

keepPlotly(Plotly);

/** @type {Recording[]} */
const recordings = JSON.parse(document.getElementById("recordings")?.textContent ?? "");
const lesson = /** @type {HTMLElement} */ (document.getElementById("lesson"));
const playback = browserPlayback((message) => setTimeout(() => answer(message)));
const player = new Player(/** @type {HTMLElement} */ (document.querySelector(".player")), playback);
let [current, revision] = [0, 0];

/**
 * Answer a message as Python would have.
 * @param {ToPython} message
 */
function answer(message) {
  if (message.revision !== revision) return;
  if (message.type === "frames") {
    const wanted = message.first + (message.count === "leap" ? 1 : 0);
    const batch = recordings[current].batches.findLast(({ epochs }) => epochs[0] <= wanted);
    if (batch) playback.receive({ ...batch, type: "frames", revision, ticket: message.ticket });
  } else if (message.type === "act") {
    // Nothing can be trained here, so Play at the end goes round again.
    const epoch = message.name === "step-on" ? (message.view.epoch ?? 0) : 0;
    show({ ...playback.view, ...message.view, epoch, play: message.name === "play-on" });
  }
}

/** @param {View} view */
function show(view) {
  const { scene, figureSpec, batches } = recordings[current];
  playback.load({
    ...scene,
    type: "scene",
    revision: ++revision,
    fork: 0,
    view,
    figureSpec,
    first: null,
  });
  for (const batch of batches) playback.buffer.add({ ...batch, epochs: [], parameters: "" });
  playback.reached = playback.buffer.end;
}

/** @param {number} index */
function turnTo(index) {
  if (!recordings[index]) return;
  current = index;
  const { scene, step } = recordings[index];
  show(scene.view);
  if (!step) return;
  write(part(lesson, "heading"), `${index + 1} of ${recordings.length}: ${step.title}`);
  for (const name of /** @type {const} */ (["question", "watch", "explanation"])) {
    write(part(lesson, name), step[name]);
    part(lesson, name).hidden = !step[name];
  }
  Object.assign(part(lesson, "why"), { hidden: !step.explanation, open: false });
  part(lesson, "steps").hidden = false;
  part(lesson, "previous").disabled = index === 0;
  part(lesson, "next").disabled = index === recordings.length - 1;
}

part(lesson, "previous").onclick = () => turnTo(current - 1);
part(lesson, "next").onclick = () => turnTo(current + 1);
listenForKeys((key) => {
  const by = { PageDown: 1, PageUp: -1 }[key];
  return by ? () => turnTo(current + by) : playerAction(playback, key);
});
matchMedia("(prefers-color-scheme: dark)").onchange = () => player.redraw();
turnTo(0);
