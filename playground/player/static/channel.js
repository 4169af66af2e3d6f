// The socket to Python. It comes back by itself after a cut, or a restart of the server.

import { linkTo } from "./address.js";
import { Keepsake } from "./keepsake.js";
/** @import { Playback } from "./playback.js" */

const RETRY_MS = 700;
const UNKNOWN_VISIT = 4404;

export class Channel {
  /** @type {WebSocket | null} */
  #socket = null;
  #token = "";
  /** The visit whose scenes the playback holds. */
  #heardFrom = "";
  #refreshPage = () => {};

  /** @param {Playback} playback */
  constructor(playback) {
    this.playback = playback;
    this.keepsake = new Keepsake(playback);
  }

  /**
   * @param {URL} url
   * @param {string} token Names this tab's visit. A new one means that the server forgot us.
   * @param {() => void} refreshPage Makes Streamlit run the page again.
   */
  connect(url, token, refreshPage) {
    this.#refreshPage = refreshPage;
    if (token === this.#token) return;
    this.#token = token;
    this.#open(url);
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {URL} url */
  #open(url) {
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    this.#socket?.close();
    this.#socket = socket;
    socket.onopen = () => this.#greet();
    socket.onmessage = (event) => socket === this.#socket && this.#hear(JSON.parse(event.data));
    socket.onclose = (event) => {
      if (socket !== this.#socket) return;
      this.playback.disconnect();
      if (event.code === UNKNOWN_VISIT) this.#refreshPage();
      setTimeout(() => socket === this.#socket && this.#open(url), RETRY_MS);
    };
  }

  #greet() {
    const { scene, view } = this.playback;
    const known = this.#heardFrom === this.#token;
    const { kept, lostAddress } = this.keepsake;
    const resume = scene ? linkTo(scene, view) : lostAddress;
    const state = known ? { revision: scene?.revision } : { revision: null, resume, kept };
    this.playback.standBy();
    this.send({ type: "hello", token: this.#token, view, ...state });
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "scene") {
      this.#heardFrom = this.#token;
      this.playback.load(message);
    } else if (message.type === "frames") this.playback.receive(message);
    else if (message.type === "hold") this.playback.hold(message.number);
    else if (message.type === "drafts") this.keepsake.drafts = message.values;
    else if (message.type === "refused") this.playback.notify(message.text);
    else if (message.type === "refresh") this.#refreshPage();
  }
}
