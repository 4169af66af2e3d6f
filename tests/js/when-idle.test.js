import assert from "node:assert/strict";
import { test } from "node:test";

import { runWhenIdle } from "../../playground/hosts/site/static/when-idle.js";

test("spare work waits for a quiet moment, and gives way to a request but not to a ping", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const worker = new EventTarget();
  globalThis.addEventListener = worker.addEventListener.bind(worker);
  globalThis.removeEventListener = worker.removeEventListener.bind(worker);
  const send = (data) => worker.dispatchEvent(new MessageEvent("message", { data }));
  const taken = [];
  function* steps() {
    yield taken.push("first");
    yield taken.push("second");
  }

  runWhenIdle(steps());
  t.mock.timers.tick(200);
  send("a request");
  t.mock.timers.tick(200);
  assert.deepEqual(taken, []);

  send(null);
  t.mock.timers.tick(100);
  assert.equal(taken[0], "first");
  t.mock.timers.tick(1);
  assert.deepEqual(taken, ["first", "second"]);
});
