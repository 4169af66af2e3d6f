// Keeps Python's files where the service worker will find them, and reads them from there.

const ROOT = new URL("../../../../", import.meta.url).href;
const CACHE = `backprop-playground ${ROOT}`; // as in service-worker.js

/**
 * Keep a whole file for offline use. The browser's own cache may refuse a large one, and the service
 * worker would then download it again.
 * @param {string} url
 * @param {Response} response
 */
export async function keepOffline(url, response) {
  try {
    await (await caches.open(CACHE)).put(url, response);
  } catch {
    // Plain http and some private windows have no storage. The site then needs the network.
  }
}

/**
 * Return a file that an earlier visit has kept, if there is one.
 * @param {string} url
 */
export async function findOffline(url) {
  const kept = await self.caches?.match(url, { cacheName: CACHE }).catch(() => undefined);
  if (!kept || !url.endsWith(".wasm")) return kept;
  // The browser keeps the compiled code only beside its own copy, so that one starts much sooner.
  const own = await fetch(url, { cache: "only-if-cached", mode: "same-origin" }).catch(() => null);
  return [own, kept].find((each) => each?.headers.get("Content-Type") === "application/wasm");
}
