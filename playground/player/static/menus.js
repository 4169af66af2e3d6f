// Makes a menu that takes any number behave like a number field.
//
// Streamlit's is made for searching a list. Left alone, it keeps only the added part of text that
// extends its value, so that 0.55 typed over 0.5 gives 5. It also drops text that is left without
// Enter, and takes Enter in an empty field for its first option.

const NUMBER_MENU = 'input[role=combobox][placeholder="A number"]'; // as in ui/controls.py

/** Whether the focused menu holds typed text, with no option picked since. */
let isTyped = false;
/** The click that opens a menu selects its text, and the next one places the caret. */
let wasOpen = false;

export function mendNumberMenus() {
  onMenu("pointerdown", (menu) => (wasOpen = menu.ariaExpanded === "true"));
  onMenu("mousedown", (menu, event) => {
    if (wasOpen) return;
    event.preventDefault();
    menu.focus();
    menu.select();
  });
  onMenu("input", takeEdit);
  onMenu("keydown", takeKey);
  onMenu("keyup", (menu, { key }) => key === "Enter" && menu.select());
  onMenu("blur", finish);
  addEventListener("click", selectAfterPick, { capture: true });
}

/**
 * Streamlit first hears of another edit, which starts its search. It then takes this one whole.
 * @param {HTMLInputElement} menu
 * @param {Event} event
 */
function takeEdit(menu, event) {
  isTyped = true;
  if (event instanceof InputEvent && event.isComposing) return;
  event.stopPropagation();
  const { value, selectionStart, selectionEnd } = menu;
  for (const text of [`${value} `, value]) {
    menu.setRangeText(text, 0, menu.value.length); // React would not notice a write to `value`
    menu.dispatchEvent(new Event("input", { bubbles: true }));
  }
  menu.setSelectionRange(selectionStart, selectionEnd);
}

/**
 * @param {HTMLInputElement} menu
 * @param {KeyboardEvent} event
 */
function takeKey(menu, event) {
  const { key } = event;
  if (key === "Home" || key === "End") event.stopPropagation(); // they move the caret, not the list
  if (key === "Enter" && isTyped && !menu.value) {
    event.stopPropagation();
    press(menu, "Escape");
  }
  if (key === "Tab") finish(menu);
  if (["Enter", "Escape", "ArrowUp", "ArrowDown"].includes(key)) isTyped = false;
}

/** @param {HTMLInputElement} menu */
function finish(menu) {
  if (isTyped) press(menu, menu.value ? "Enter" : "Escape");
  isTyped = false;
}

/** @param {Event} event */
function selectAfterPick({ target }) {
  const menu = document.activeElement;
  if (!(target instanceof Element && target.closest("[role=option]") && isMenu(menu))) return;
  isTyped = false;
  requestAnimationFrame(() => menu === document.activeElement && menu.select());
}

/**
 * @param {HTMLInputElement} menu
 * @param {string} key
 */
function press(menu, key) {
  for (const type of ["keydown", "keyup"])
    menu.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true, cancelable: true }));
}

/**
 * @param {unknown} target
 * @returns {target is HTMLInputElement}
 */
function isMenu(target) {
  return target instanceof HTMLInputElement && target.matches(NUMBER_MENU);
}

/**
 * Hear what a person does to a menu, before Streamlit hears it.
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(menu: HTMLInputElement, event: WindowEventMap[Type]) => unknown} listener
 */
function onMenu(type, listener) {
  addEventListener(
    type,
    (event) => event.isTrusted && isMenu(event.target) && listener(event.target, event),
    { capture: true },
  );
}
