// Starts Pyodide with the packs that bytecode.py wrote.

const LIBRARY = "/library";
export const INFLATED = "application/x.inflated-pack"; // a media type that no server sends
/** Pyodide asks for its standard library as a ZIP file. Ours is in a pack, so it gets this one. */
export const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...new Uint8Array(18)]);

/**
 * @typedef {{name: string, contents: Uint8Array}[]} Files
 * @typedef {{FS: Disk, pyimport(name: string): any}} Pyodide
 * @typedef {object} Disk Pyodide's file system, which is in memory.
 * @property {(folder: string) => void} mkdirTree
 * @property {(path: string, contents: Uint8Array, options: object) => void} writeFile
 */

/** @param {Response} pack */
export function inflate(pack) {
  const body = pack.body?.pipeThrough(new DecompressionStream("deflate"));
  return new Response(body, { headers: { "Content-Type": INFLATED } });
}

/**
 * List the files of an inflated pack.
 * @param {Response} pack
 * @returns {Promise<Files>}
 */
export async function readPack(pack) {
  const bytes = new Uint8Array(await pack.arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return index.map(([name, size]) => ({ name, contents: bytes.subarray(end, (end += size)) }));
}

/**
 * Give Pyodide its WebAssembly. It has no option for that, and would fetch and compile its own.
 * @param {Promise<WebAssembly.Module>} wasm
 */
export function useInsteadOfFetching(wasm) {
  const plainFetch = fetch;
  self.fetch = async (url, options) =>
    String(url).endsWith(".wasm") ? new Response() : plainFetch(url, options);
  WebAssembly.instantiateStreaming = async (_response, imports) => {
    const module = await wasm;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
}

/**
 * Start Python. It needs only the standard library for that, so the other packs may come later.
 * @param {(options: object) => Promise<Pyodide>} loadPyodide
 * @param {object} options Where Pyodide's own files and EMPTY_ZIP are.
 * @param {Promise<Files>[]} packs The standard library, and then the others.
 */
export async function startInterpreter(loadPyodide, options, [standardLibrary, ...others]) {
  const pyodide = await loadPyodide({
    ...options,
    env: { PYTHONPATH: LIBRARY },
    fsInit: async (/** @type {Disk} */ FS) => writeFiles(FS, await standardLibrary),
  });
  for (const pack of others) writeFiles(pyodide.FS, await pack);
  return pyodide;
}

/**
 * @param {Disk} FS
 * @param {Files} files
 */
function writeFiles(FS, files) {
  for (const each of new Set(files.map(({ name }) => folderOf(`${LIBRARY}/${name}`))))
    FS.mkdirTree(each);
  for (const { name, contents } of files)
    FS.writeFile(`${LIBRARY}/${name}`, contents, { canOwn: true }); // with no copy
}

/** @param {string} path */
const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));
