// Scrolls to the tabs of Inside the run, which lie below the fold.

const ARRIVAL_MS = 2500; // Streamlit fills a tab in piece by piece

export function showTabs() {
  document.querySelector(".st-key-inside")?.scrollIntoView({ block: "center" });
}

/** Keep a tab that has just been opened in view while it fills. */
export function followOpenedTabs() {
  const growth = new ResizeObserver(() =>
    document.querySelector(".st-key-inside-tab")?.scrollIntoView({ block: "nearest" }),
  );
  let timer = 0;
  addEventListener(
    "click",
    ({ target }) => {
      const page =
        target instanceof Element &&
        target.closest(".st-key-inside")?.closest(":has(.st-key-stage)");
      if (!page) return;
      growth.observe(page);
      clearTimeout(timer);
      timer = setTimeout(() => growth.disconnect(), ARRIVAL_MS);
    },
    { capture: true },
  );
}
