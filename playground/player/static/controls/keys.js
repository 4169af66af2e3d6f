// Handles the keyboard. The control in focus keeps its own keys, and the others go to the player.

/** @import { Playback } from "../core/playback.js" */

const TEXT = "textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])";
const USES_ARROWS = "input, select, [role=tab], [role=radio], [role=slider]";
const USES_SPACE = `${USES_ARROWS}, a, button, summary`;

/**
 * Find what a clicker's key does: Page Up and Page Down turn a lesson's steps, and the
 * stages of Step by step.
 * @param {Playback} playback
 * @param {string} key
 * @returns {(() => void) | undefined}
 */
export function clickerAction(playback, key) {
  if (key !== "PageUp" && key !== "PageDown") return undefined;
  const { lesson, present, walk } = playback.scene ?? {};
  const inLesson = lesson && !("error" in lesson);
  const way = key === "PageUp" ? "back" : "next";
  // With both on screen, Python decides which of the two moves.
  const moved = inLesson && walk ? "clicker" : walk ? "walk" : "lesson";
  if (inLesson || walk) return () => playback.actInTurn({ name: `${moved}-${way}`, values: {} });
  return present ? () => {} : undefined; // or a clicker would scroll the figures away
}

/**
 * Find a key's action: space plays and pauses, the arrows step, R restarts, or it is a clicker's.
 * @param {Playback} playback
 * @param {string} key
 * @returns {(() => void) | undefined}
 */
export function playerAction(playback, key) {
  if (playback.scene?.walk) return walkAction(playback, key);
  /** @type {Record<string, [string, () => void]>} */
  const keys = {
    " ": ["play", () => playback.togglePlay()],
    ArrowRight: ["step", () => playback.step(1)],
    ArrowLeft: ["timeline", () => playback.step(-1)],
    r: ["restart", () => playback.act({ name: "restart", values: {} })],
    R: ["restart", () => playback.act({ name: "restart", values: {} })],
  };
  const [control, press] = keys[key] ?? [];
  return control && press
    ? () => playback.offers(control) && press()
    : clickerAction(playback, key);
}

/**
 * Find a key's action in Step by step, where the arrows turn the stages.
 * @param {Playback} playback
 * @param {string} key
 */
function walkAction(playback, key) {
  if (key !== "ArrowLeft" && key !== "ArrowRight") return clickerAction(playback, key);
  const name = key === "ArrowLeft" ? "walk-back" : "walk-next";
  return () => playback.actInTurn({ name, values: {} });
}

/**
 * Act on each key that the control in focus has no use for. Call it once for the whole page.
 * @param {(key: string) => (() => void) | undefined} actionFor
 * @param {(field: Element) => boolean} isEntered Whether a text field is done with, after Enter.
 */
export function listenForKeys(actionFor, isEntered = () => false) {
  // A control reached with Tab keeps its own keys. One that was merely clicked does not.
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), { capture: true });

  /**
   * @param {HTMLElement} target
   * @param {string} key
   */
  function isOwnKey(target, key) {
    const isClickedOption = !tabbed && target.matches("[type=radio]") && key !== "Escape";
    if (target.closest("[role=dialog], dialog")) return !isClickedOption;
    if (target.closest("canvas, textarea, [role=combobox][aria-expanded=true]")) return true;
    if (key === "Escape")
      return Boolean(target.closest("[data-part=editor], [aria-expanded=true]"));
    if (key.startsWith("Page")) return false;
    if (target.matches("[role=combobox]")) return tabbed && key !== " ";
    if (target.closest(TEXT)) return !isEntered(target) || (tabbed && key.startsWith("Arrow"));
    if (!tabbed || key.toLowerCase() === "r") return false;
    return Boolean(target.closest(key === " " ? USES_SPACE : USES_ARROWS));
  }

  addEventListener(
    "keydown",
    (event) => {
      const { target, key } = event;
      tabbed ||= key === "Tab";
      const action = actionFor(key);
      if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
        return;
      if (!(target instanceof HTMLElement) || isOwnKey(target, key)) return;
      event.preventDefault();
      event.stopPropagation();
      // Leaving a field enters its text, which must come before what the key does.
      if (!tabbed || (target.matches(TEXT) && key.startsWith("Page"))) target.blur();
      if (!event.repeat || key.startsWith("Arrow")) action();
    },
    { capture: true },
  );
}
