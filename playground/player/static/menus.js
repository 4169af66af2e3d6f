// Makes the page's menus edit like any text field.
//
// Streamlit takes text that extends a menu's value for the start of a search, and keeps only what
// was added. Where η is 0.5, typing 0.55 would give 5.

const TYPED_MENU = "[data-testid=stSelectbox] input:not([inputmode=none])";

export function keepWhatIsTyped() {
  /** The click that opens a menu selects its text. The next one places the caret. @type {HTMLInputElement | null} */
  let opened = null;
  onMenu("pointerdown", (menu) => (opened = menu.ariaExpanded === "true" ? null : menu));
  onMenu("click", (menu) => menu === opened && menu.select());
  onMenu("input", (menu, event) => {
    if (event.isTrusted && event instanceof InputEvent && !event.isComposing) startSearch(menu);
  });
}

/**
 * Streamlit hears of a made-up edit first. It then takes the real one as it stands.
 * @param {HTMLInputElement} menu
 */
function startSearch(menu) {
  const { value, selectionStart, selectionEnd } = menu;
  menu.setRangeText(`${value} `, 0, value.length); // React would not notice a write to `value`
  menu.dispatchEvent(new Event("input", { bubbles: true }));
  menu.setRangeText(value, 0, menu.value.length);
  menu.setSelectionRange(selectionStart, selectionEnd);
}

/**
 * @param {string} type
 * @param {(menu: HTMLInputElement, event: Event) => unknown} listener Called before Streamlit's.
 */
function onMenu(type, listener) {
  addEventListener(
    type,
    (event) => {
      const { target } = event;
      if (target instanceof HTMLInputElement && target.matches(TYPED_MENU)) listener(target, event);
    },
    { capture: true },
  );
}
