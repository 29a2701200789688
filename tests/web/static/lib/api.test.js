import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";

import { request } from "../../../../src/paperrace/web/static/js/lib/api.js";
import { openPage } from "../stand-ins.js";

openPage();
// Safari 15 lacks it.
delete AbortSignal.timeout;

/** The timers that were set, which a test fires itself. */
let timers;
beforeEach(() => (timers = []));
mock.method(globalThis, "setTimeout", (fire, delay) => timers.push({ fire, delay }));

for (const [status, body, code, message] of [
  [502, "<h1>Bad Gateway</h1>", "offline", /^The site answers/],
  [504, '{"message": "Timed out"}', "offline", /^The site answers/],
  [503, '{"code": "busy", "message": "Ours."}', "busy", /^Ours\.$/],
  [413, "<h1>Too Large</h1>", "body-too-large", /^That is more data/],
  [403, "null", "strange-answer", /^The site gave an unexpected answer \(code 403\)/],
  [200, "<h1>Sign in to the Wi-Fi</h1>", "strange-answer", /code 200/],
])
  test(`the answer ${status} ${body} is worded truly`, async () => {
    globalThis.fetch = async () => new Response(body, { status });
    await assert.rejects(request("thing"), { code, message });
  });

test("a server that cannot be reached is said not to answer", async () => {
  globalThis.fetch = () => Promise.reject(new TypeError("Failed to fetch"));
  await assert.rejects(request("thing"), { code: "offline", message: /does not answer/ });
});

test("so is one that stays silent for longer than the caller will wait", async () => {
  globalThis.fetch = (_address, { signal }) =>
    new Promise((_done, fail) => signal.addEventListener("abort", () => fail(signal.reason)));
  const answer = request("thing", undefined, { patience: 100 });
  timers.find(({ delay }) => delay === 100).fire();
  await assert.rejects(answer, { code: "offline", message: /does not answer/ });
});
