import assert from "node:assert/strict";
import { once } from "node:events";
import test from "node:test";

import { createApp } from "../lib/app.js";

async function threadWith(t, ...texts) {
  const server = createApp().listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/threads/sourdough`;
  for (const text of texts) {
    await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ author: "Mina", text }),
    });
  }
  return (await fetch(url)).text();
}

test("shows comments oldest first", async (t) => {
  assert.match(await threadWith(t, "Lovely", "Thanks"), /2 comments.*Lovely.*Thanks/s);
});

test("leaves out an empty comment", async (t) => {
  assert.match(await threadWith(t, " "), /0 comments/);
});

test("formats a comment", async (t) => {
  const html = await threadWith(t, "Use **rye**, as [here](https://bread.example/rye)");
  assert.match(html, /<strong>rye<\/strong>/);
  assert.match(html, /<a href="https:\/\/bread.example\/rye"[^>]*>here<\/a>/);
});
