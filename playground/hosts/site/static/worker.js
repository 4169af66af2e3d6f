// Runs Python in a web worker, and passes messages between it and the page.

import { download } from "./download.js";
import {
  EMPTY_ZIP,
  inflate,
  INFLATED,
  readPack,
  startInterpreter,
  useInsteadOfFetching,
} from "./interpreter.js";
import { libraryUrl } from "./library-url.js";
import { findOffline, keepOffline } from "./offline-cache.js";
import { runWhenIdle } from "./when-idle.js";

const PACKS = ["stdlib.pack", "numpy.pack", "playground.pack"];
const LONGEST_START_MS = 120_000;

let isReady = false;
let isWasmNew = false; // if so, the browser has stored no compiled code for it
/** Python's replies go to the page together, so that it draws none without the rest. @type {string[]} */
const replies = [];

/** The page's first message. Python loads before it comes. @type {Promise<WorkerStart>} */
const start = new Promise((resolve) => (onmessage = ({ data }) => resolve(data)));

/** @param {WorkerNews} news */
const tell = (news) => postMessage(news);

addEventListener("message", ({ data }) => data === null && tell({ alive: true })); // a ping

/**
 * Make a handler that tells the page why Python cannot go on.
 * @param {string} failure
 * @returns {(error: unknown) => Promise<never>} Whatever awaits it waits for ever.
 */
const failWith = (failure) => (error) => {
  console.error(error);
  start.then(() => tell({ failure })); // only then does the page listen
  return new Promise(() => {});
};

/** How many bytes have arrived of each file that was asked for. @type {Map<string, number>} */
const arrived = new Map();

/**
 * @param {string} name
 * @param {number} [bytes] How much of that file is here. All of it, by default.
 */
async function tellProgress(name, bytes) {
  const { sizes } = await start;
  arrived.set(name, bytes ?? sizes[name]);
  let [here, total] = [0, 0];
  for (const [each, count] of arrived) [here, total] = [here + count, total + sizes[each]];
  tell({ progress: here / total });
}

/**
 * Return one of Python's files. The first time, download it and keep it for offline use.
 * @param {string} name
 * @param {string} type
 */
async function load(name, type) {
  const url = libraryUrl(name);
  arrived.set(name, 0);
  const kept = await findOffline(url);
  if (kept) {
    tellProgress(name);
    return kept;
  }
  isWasmNew ||= type === "application/wasm";
  const onProgress = (/** @type {number} */ bytes) => tellProgress(name, bytes);
  const response = await download(url, type, onProgress).catch(failWith("download"));
  keepOffline(url, response.clone());
  return response;
}

/**
 * Import a script once it is here. The browser's own download of it could not go on after a cut.
 * @param {string} name
 */
async function loadScript(name) {
  const script = await (await load(name, "text/javascript")).blob();
  return import(URL.createObjectURL(script)).catch(failWith("old"));
}

/**
 * Return the files of a pack. It is kept inflated, so that the next visit is spared that work.
 * @param {string} name
 */
async function loadPack(name) {
  let pack = await load(name, "application/octet-stream");
  if (pack.headers.get("Content-Type") !== INFLATED) {
    pack = inflate(pack);
    keepOffline(libraryUrl(name), pack.clone());
  }
  return readPack(pack).catch(failWith("download"));
}

async function startPython() {
  const wasmFile = load("pyodide.asm.wasm", "application/wasm");
  const wasm = WebAssembly.compileStreaming(wasmFile).catch(failWith("old"));
  const scripts = Promise.all([
    loadScript("pyodide.asm.js"),
    loadScript("pyodide.js"),
    load("pyodide-lock.json", "application/json").then((response) => response.text()),
  ]);
  const packs = PACKS.map(loadPack);
  Promise.all([wasm, scripts, ...packs]).then(() =>
    setTimeout(() => isReady || failWith("old")("Python did not start"), LONGEST_START_MS),
  );
  const [{ default: createPyodideModule }, { loadPyodide }, lockFileContents] = await scripts;
  await wasmFile; // a cut download of it still needs the real fetch
  useInsteadOfFetching(wasm);
  const options = {
    indexURL: new URL(".", libraryUrl("pyodide.js")).href,
    stdLibURL: URL.createObjectURL(new Blob([EMPTY_ZIP])),
    createPyodideModule,
    lockFileContents,
  };
  const pyodide = await startInterpreter(loadPyodide, options, packs);
  // Importing makes many objects and almost no garbage, so looking for any is time lost.
  const gc = pyodide.pyimport("gc");
  gc.disable();
  const { SiteHost } = pyodide.pyimport("playground.hosts.site.host");
  gc.freeze();
  gc.enable();
  const { query, fragment, page } = await start;
  if (isWasmNew) runWhenIdle(pyodide.pyimport("playground.hosts.site.warm_up").warm_up(() => {}));
  return SiteHost(query, fragment, page, (/** @type {string} */ message) => replies.push(message));
}

startPython().then((host) => {
  isReady = true;
  onmessage = ({ data }) => {
    if (data === null) return;
    try {
      host.receive(data);
      tell({ messages: replies.splice(0) });
    } catch (error) {
      failWith("python")(error);
    }
  };
  tell({ ready: true });
}, failWith("python"));
