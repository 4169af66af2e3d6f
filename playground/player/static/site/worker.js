// Runs Python in a web worker, and passes messages between it and the page.

const PYTHON = new URL("../python/", import.meta.url).href;
const DOWNLOADS = ["pyodide.asm.wasm", "stdlib.zip", "packages.zip"];
const LONGEST_START_MS = 120_000;

/** @param {WorkerNews} news */
const tell = (news) => postMessage(news);

/**
 * Report how much of the large files has arrived. Pyodide fetches two of them itself, and only logs
 * a failure, so this watches every fetch.
 * @param {Record<string, number>} sizes
 */
function watchDownloads(sizes) {
  const total = DOWNLOADS.reduce((sum, name) => sum + sizes[name], 0);
  const plainFetch = fetch;
  let arrived = 0;
  /** @param {Response} response */
  async function count(response) {
    if (!response.ok || !response.body) throw new Error(`${response.status} for ${response.url}`);
    const reader = response.body.getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      arrived += piece.value.length;
      tell({ progress: Math.min(arrived / total, 1) });
    }
    if (arrived >= total) setTimeout(() => host || tell({ failure: "old" }), LONGEST_START_MS);
  }
  self.fetch = (...request) => {
    const response = plainFetch(...request);
    response.then((each) => count(each.clone())).catch(() => tell({ failure: "download" }));
    return response;
  };
}

/** @param {WorkerStart} start */
async function startPython({ sizes, query, fragment, page }) {
  watchDownloads(sizes);
  const packages = fetch(`${PYTHON}packages.zip`).then((response) => response.arrayBuffer());
  const [{ loadPyodide }, runtime] = await Promise.all([
    import(`${PYTHON}pyodide.js`),
    import(`${PYTHON}pyodide.asm.js`),
  ]).catch((error) => {
    tell({ failure: error instanceof SyntaxError ? "old" : "download" });
    throw error;
  });
  const pyodide = await loadPyodide({
    indexURL: PYTHON,
    stdLibURL: `${PYTHON}stdlib.zip`,
    createPyodideModule: runtime.default,
  });
  pyodide.unpackArchive(await packages, "zip");
  const { SiteHost } = pyodide.pyimport("playground.hosts.site.host");
  return SiteHost(query, fragment, page, (/** @type {string} */ message) => tell({ message }));
}

/** @type {{receive(text: string): void} | null} */
let host = null;

onmessage = async (/** @type {MessageEvent<WorkerStart | string>} */ { data }) => {
  try {
    if (typeof data === "string") return host?.receive(data);
    host = await startPython(data);
    tell({ ready: true });
  } catch (error) {
    tell({ failure: "python" });
    console.error(error);
  }
};
