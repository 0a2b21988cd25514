import assert from "node:assert/strict";
import { once } from "node:events";
import test, { type TestContext } from "node:test";

import { createGuide } from "../src/guide";

async function visit(t: TestContext, path: string, headers: Record<string, string> = {}) {
  const server = createGuide().listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return fetch(`http://127.0.0.1:${server.address().port}${path}`, { headers, redirect: "manual" });
}

test("follows the browser's language", async (t) => {
  const reply = await visit(t, "/exhibits/loom", { "Accept-Language": "de-AT, de;q=0.9" });
  assert.match(await reply.text(), /Seidenwebstuhl/);
});

test("knows only its partners", async (t) => {
  assert.equal((await visit(t, "/partners/cafe")).status, 404);
});

test("returns to the page after a choice of language", async (t) => {
  const reply = await visit(t, "/language/fr?back=/exhibits/loom");
  assert.equal(reply.headers.get("Location"), "/exhibits/loom");
  assert.match(reply.headers.get("Set-Cookie") ?? "", /^lang=fr/);
});
