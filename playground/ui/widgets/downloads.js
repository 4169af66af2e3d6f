// Collects the pieces that downloads.py sends, and has the browser save each file once.

/** @typedef {{id: string, name: string, index: number, count: number, base64: string}} Piece */

/** @type {BlobPart[]} */
const parts = [];
const taken = new Set();

/** @param {{data: Piece, setStateValue: (name: string, value: string) => void}} component */
export default function ({ data, setStateValue }) {
  if (!taken.has(data.id)) take(data);
  taken.add(data.id);
  setStateValue("received", data.id);
}

/** @param {Piece} piece */
function take({ name, index, count, base64 }) {
  parts.length = index; // drops what is left of a file that a lost server never finished
  parts.push(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  if (parts.length < count) return;
  const file = new Blob(parts.splice(0), { type: "application/octet-stream" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
