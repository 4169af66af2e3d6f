// Keeps the browser's Back and Forward in order while Streamlit is running the page.
//
// A run that was under way still reports the page that Back has left, and Streamlit adds that page to
// the history again. Forward would be lost, and a second Back would return to the page just left.

/** Refuse new history entries for the pages that Back or Forward left, until the next input. */
export function guardHistory() {
  if (!("navigation" in window)) return;
  /** @type {Set<string>} */
  const left = new Set();
  navigation.addEventListener("navigate", (event) => {
    const path = new URL(event.destination.url).pathname;
    if (event.navigationType === "traverse") left.add(location.pathname);
    else if (event.navigationType === "push" && left.has(path)) event.preventDefault();
  });
  for (const input of ["click", "keydown"]) {
    addEventListener(input, () => left.clear(), { capture: true });
  }
}
