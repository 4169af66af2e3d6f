// Shows old_browser.html where the app cannot run. Old browsers must be able to parse this file.
(function () {
  let hasFailed = false;

  /** Whether one CSS rule may stand inside another, as in all of the app's style sheets. */
  function nestsStyles() {
    const style = document.head.appendChild(document.createElement("style"));
    style.textContent = "outer { inner { color: red } }";
    const outer = /** @type {CSSStyleSheet} */ (style.sheet).cssRules[0];
    const inner = /** @type {CSSStyleRule} */ (outer).cssRules;
    style.remove();
    return Boolean(inner && inner.length);
  }

  function check() {
    const root = /** @type {HTMLElement} */ (document.getElementById("root"));
    const notice = /** @type {HTMLElement} */ (document.getElementById("old-browser"));
    notice.hidden = nestsStyles() && !(hasFailed && !root.hasChildNodes());
  }

  // An error counts only while Streamlit has drawn nothing: its own script has failed.
  function fail() {
    hasFailed = true;
    check();
  }

  addEventListener("error", fail, true);
  addEventListener("unhandledrejection", fail);
  new MutationObserver(check).observe(/** @type {Node} */ (document.getElementById("root")), {
    childList: true,
  });
  check();
})();
