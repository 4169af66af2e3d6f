// Shows old_browser.html where the app cannot run. Old browsers must be able to parse this file.
(function () {
  let hasFailed = false;

  // Streamlit needs iterators' methods, which came later than anything that the app itself uses.
  const isRecent = "toArray" in [].keys();

  function check() {
    const root = /** @type {HTMLElement} */ (document.getElementById("root"));
    const notice = /** @type {HTMLElement} */ (document.getElementById("old-browser"));
    notice.hidden = isRecent && !(hasFailed && !root.hasChildNodes());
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
