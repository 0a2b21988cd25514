"use strict";

const assert = require("node:assert/strict");
const { once } = require("node:events");
const { test } = require("node:test");
const { buildService } = require("../src/service");

async function newAccount(t) {
  const server = buildService().listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  const base = `http://127.0.0.1:${server.address().port}`;
  const { token } = await (await fetch(`${base}/accounts`, { method: "POST" })).json();
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  return async (method, path, body) =>
    (await fetch(base + path, { method, headers, body: JSON.stringify(body) })).json();
}

test("the appearance falls back to its defaults", async (t) => {
  const call = await newAccount(t);
  await call("PUT", "/preferences", { theme: "dark" });
  assert.deepEqual(await call("GET", "/appearance"), { theme: "dark", language: "en" });
});

test("a change keeps its neighbours", async (t) => {
  const call = await newAccount(t);
  await call("PUT", "/preferences", { editor: { wrap: true, tabs: 8 } });
  const changed = await call("PATCH", "/preferences", { "editor.font.size": 14, "editor.tabs": null });
  assert.deepEqual(changed, { editor: { wrap: true, font: { size: 14 } } });
});
