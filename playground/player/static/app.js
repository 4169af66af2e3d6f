// Joins the player to Streamlit. This module outlives pages, and so does the playback in it.

import { Address } from "./address.js";
import { Channel } from "./channel.js";
import { keepPlotly } from "./figure.js";
import { listenForKeys, playerAction } from "./keys.js";
import { PageInput } from "./page-input.js";
import { Playback } from "./playback.js";
import { Player } from "./player.js";

const playback = new Playback((message) => channel.send(message));
const channel = new Channel(playback);
const address = new Address(playback);
const input = new PageInput(playback);

/** @type {Player | null} */
let mounted = null;

listenForKeys(
  (key) =>
    input.actionFor(key) ?? (mounted?.root.isConnected ? playerAction(playback, key) : undefined),
  (field) => input.isEntered(field),
);

/**
 * Streamlit calls this on every page, and again whenever its data changes.
 * @param {Component} component
 * @param {URL} base
 */
export function bridge(component, base) {
  channel.connect(new URL("socket", base), component.data.token, () =>
    component.setStateValue("refresh", performance.now()),
  );
  input.follow(component);
  address.write();
}

/**
 * Streamlit calls this when the player appears, and again whenever the theme changes.
 * @param {Component} component
 * @param {PlotlyLibrary} plotly
 */
export function player(component, plotly) {
  keepPlotly(plotly);
  const root = component.parentElement.querySelector(".player");
  if (!(root instanceof HTMLElement)) return undefined;
  if (mounted?.root === root) {
    mounted.redraw();
  } else {
    mounted?.remove();
    mounted = new Player(root, playback);
  }
  const own = mounted;
  return () => own.remove();
}
