// Starts the static site: the player, its panel of controls, and Python in a worker.

import { Address } from "../../../player/static/address.js";
import { browserPlayback } from "../../../player/static/browser-playback.js";
import { listenForKeys, playerAction, startsTalk } from "../../../player/static/controls/keys.js";
import { selectWholeNumbers } from "../../../player/static/controls/number-entry.js";
import { ControlPanel } from "../../../player/static/controls/control-panel.js";
import { part, write } from "../../../player/static/dom.js";
import { showDoneMarks } from "../../../player/static/done-marks.js";
import { keepPlotly } from "../../../player/static/figures/figure.js";
import { PhoneFrame } from "../../../player/static/phone-frame.js";
import { Player } from "../../../player/static/player.js";
import { keepInTab, TabStorage } from "../../../player/static/tab-storage.js";
import { setUpMenus, showLeftBehind } from "./menus.js";
import { storeSite } from "./offline.js";
import { RECORDING, RECORDINGS, SETTINGS } from "./opening.js";
import { onPlainClick, Pages, urlOf } from "./pages.js";
import { Python } from "./python.js";
import { StandIn } from "./stand-in.js";
import { WaitingNotice } from "./waiting-notice.js";
import { warmUpPlayer } from "./warm-up-player.js";

const DOWNLOAD_SHARE = 0.8; // of the progress bar; the rest is Python starting
const HEAD_START_MS = 2000; // the longest that Python's download gives way to a recording's

const { body } = document;
const { search: query, hash: fragment } = location;
const playback = browserPlayback((message) => standIn.send(message));
const pages = new Pages(turnTo, new PhoneFrame(playback));
const arrival = { sizes: SETTINGS.sizes, query, fragment, page: pages.current };
const python = new Python();
const waiting = new WaitingNotice(part(body, "play"));
const standIn = new StandIn(playback, RECORDINGS, {
  hear,
  sendToPython: (message) => python.send(message),
  showWaiting: (isWaiting) => waiting.show(isWaiting),
  handedOver: finishLoading,
});
const storage = new TabStorage(playback);
const panel = new ControlPanel(part(body, "panel"), playback);
keepPlotly(Plotly);
const root = /** @type {HTMLElement} */ (body.querySelector(".player"));
const spareRoot = /** @type {HTMLElement} */ (root.cloneNode(true));
const player = new Player(root, playback, () => urlOf(""));
new Address(playback, "#");

/** @param {FromSite} message */
function hear(message) {
  if (message.type === "scene") showScene(message);
  else if (message.type === "controls") panel.show(message.sections, message.entries);
  else if (message.type === "store") storage.store(message.value);
  else if (message.type === "left-behind") showLeftBehind(message.sentences);
  else if (message.type === "refused") {
    if (!panel.refuse(message.text)) playback.notify(message.text);
  } else if (message.type === "bad-link") {
    body.dataset.state = "bad-link";
    write(part(body, "bad-link-text"), `This link cannot be opened: ${message.text}`);
    part(body, "needs-table").hidden = !message.needsTable;
  } else if (message.type !== "answer") playback.hear(message);
}

/** @param {Scene} scene */
function showScene(scene) {
  body.dataset.state = "shown";
  body.classList.toggle("presenting", scene.present);
  body.classList.toggle("embedded", scene.figuresOnly && !scene.present);
  body.classList.toggle("is-sequence", scene.page === "sequences");
  if (scene.lesson) part(body, "new-here").hidden = true;
  if (pages.hasPlayer) pages.show(pageOf(scene));
  else scene.view.play = false;
  playback.load(scene);
}

/**
 * Return the page that shows a scene. The site has no Compare, so pinned runs take the Playground.
 * @param {Scene | null} scene
 */
function pageOf(scene) {
  return !scene || scene.page === "compare" ? "" : scene.page;
}

/** Turn to the page that plays the experiment in the workspace. */
function showPlayer() {
  pages.show(pageOf(playback.scene));
}

function finishLoading() {
  part(body, "loading").hidden = true;
  for (const name of ["present", "save", "share", "open-lesson-file"]) {
    part(body, name).disabled = false;
  }
  storeSite();
}

/**
 * Pause at the epoch on screen, and then ask Python for something.
 * @param {SiteRequest["name"]} name
 * @returns {Promise<SiteAnswer>}
 */
async function ask(name, text = "") {
  if (name !== "present") playback.set({ play: false });
  else playback.set({}); // which reports the epoch
  const answer = python.request(name, text);
  return (await standIn.request(name, text)) ? { type: "answer", text: "", error: "" } : answer;
}

/** @param {string} page */
function turnTo(page) {
  part(body, "new-here").hidden = true;
  if (pages.hasPlayer) ask("page", page);
  else playback.set({ play: false });
}

/** Name the recording that shows this address, unless the tab has work that only Python reads. */
function recordingToPlay() {
  const left = keepInTab("recording", () => ({
    name: standIn.playing,
    link: playback.scene?.link,
  }));
  const { stored, view } = storage.kept;
  if (stored) return null;
  // A reload before Python had arrived finds the recording's long link in the address.
  const isReload = "epoch" in view && left.link && fragment.startsWith(left.link.slice(1), 1);
  return (isReload && left.name) || RECORDING;
}

/** Play the address's recording, and then start Python. Without one, warm up while it starts. */
async function start() {
  const name = recordingToPlay();
  const shown = standIn.start(name, name === RECORDING ? {} : storage.kept.view);
  if (name && name === RECORDING) {
    const headStart = new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
    const drawn = new Promise((resolve) => {
      playback.addEventListener("frame", resolve, { once: true });
    });
    const opening = RECORDINGS.fetchOpening(name);
    const canPlay = shown.then((isShown) => isShown && Promise.all([drawn, opening]));
    await Promise.race([canPlay, headStart]);
  }
  python.start(arrival, {
    progress(share) {
      waiting.progress = DOWNLOAD_SHARE * share;
      part(body, "loading-bar").value = String(DOWNLOAD_SHARE * share);
    },
    hello: () => ({ type: "hello", revision: null, ...storage.kept }),
    message: (message) => standIn.hear(message),
  });
  const sample = name ? null : await RECORDINGS.part("default");
  if (sample && !playback.scene) warmUpPlayer(spareRoot, sample);
}

const hasLink = fragment || SETTINGS.keys.some((key) => new URLSearchParams(query).has(key));
part(body, "new-here").hidden = Boolean(hasLink || pages.current); // a link has its own purpose
const { openLink } = setUpMenus(ask, showPlayer, () => pageOf(playback.scene));
onPlainClick(part(body, "to-player"), showPlayer);
part(body, "to-hand-in").onclick = () => {
  showPlayer();
  player.openHandIn();
};
for (const tile of body.querySelectorAll("[data-lesson]")) {
  onPlainClick(tile, async () => {
    await ask("open-lesson", tile.getAttribute("data-lesson") ?? "");
    showPlayer();
  });
}
part(body, "save").addEventListener("click", () => playback.set({ play: false }));
part(body, "present").onclick = () => ask("present", "1");
part(body, "exit").onclick = () => ask("present", "0");
showDoneMarks();
selectWholeNumbers();
listenForKeys((key) => {
  if (key === "Escape") return playback.scene?.present ? () => ask("present", "0") : undefined;
  if (!pages.hasPlayer) return undefined;
  return startsTalk(playback, key) ? () => ask("present", "1") : playerAction(playback, key);
});
addEventListener("hashchange", ({ oldURL, newURL }) => {
  const [before, after] = [new URL(oldURL), new URL(newURL)];
  // Back to another page keeps the experiment, whatever that page's address held.
  if (before.pathname === after.pathname && /=|^#handin\d/.test(after.hash)) openLink(newURL);
});
matchMedia("(prefers-color-scheme: dark)").onchange = () => player.redraw();
start();
