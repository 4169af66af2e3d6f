// Does spare work in the worker, without holding up the page's requests.

const QUIET_MS = 300;

/**
 * Take the steps one by one, whenever the page has asked for nothing for a while.
 * @param {Iterator<unknown>} steps Each must be short.
 */
export function runWhenIdle(steps) {
  const step = () => {
    if (!steps.next().done) timer = setTimeout(step);
    else removeEventListener("message", giveWay);
  };
  const giveWay = (/** @type {MessageEvent} */ { data }) => {
    if (data === null) return; // a ping
    clearTimeout(timer);
    timer = setTimeout(step, QUIET_MS);
  };
  let timer = setTimeout(step, QUIET_MS);
  addEventListener("message", giveWay);
}
