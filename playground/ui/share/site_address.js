// The field for the static site's address. This browser keeps the text, and Python reads it.

const KEY = "site-address";

/**
 * @param {Pick<Component, "setStateValue"> & { data: { text: string }, parentElement: ShadowRoot }}
 *   component
 */
export default function ({ data, parentElement, setStateValue }) {
  const field = /** @type {HTMLInputElement} */ (parentElement.querySelector("input"));
  const clear = /** @type {HTMLButtonElement} */ (parentElement.querySelector("button"));
  /** @param {string} text */
  const enter = (text) => {
    field.value = text;
    setStateValue("text", text);
    remember(text);
  };
  const isNew = !field.onchange;
  field.onchange = () => enter(field.value);
  clear.onclick = () => enter("");
  if (isNew) {
    field.value = remembered() ?? data.text;
    if (field.value !== data.text) setStateValue("text", field.value);
  }
}

/** @returns {string | null} */
function remembered() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null; // a page inside another site's frame may have no storage
  }
}

/** @param {string} text */
function remember(text) {
  try {
    localStorage.setItem(KEY, text);
  } catch {
    // The address then lasts until the dialog closes.
  }
}
