import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import test, { type TestContext } from "node:test";

import { rotaApp } from "../src/app";
import { sha256 } from "../src/members";

async function garden(t: TestContext) {
  const tokens = { Cora: randomUUID(), Vic: randomUUID() };
  const server = rotaApp([
    { name: "Cora", role: "coordinator", tokenSha256: sha256(tokens.Cora) },
    { name: "Vic", role: "volunteer", tokenSha256: sha256(tokens.Vic) },
  ]).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  const call = async (who: keyof typeof tokens, method: string, path: string, body?: object) => {
    const headers = { Authorization: `Bearer ${tokens[who]}`, "Content-Type": "application/json" };
    const url = `http://127.0.0.1:${server.address().port}${path}`;
    return (await fetch(url, { method, headers, body: JSON.stringify(body) })).json();
  };
  await call("Cora", "POST", "/shifts", { date: "2031-04-09", task: "Weeding" });
  return call;
}

test("a volunteer joins a shift", async (t) => {
  const call = await garden(t);
  await call("Vic", "PUT", "/shifts/1/crew/me");
  assert.deepEqual((await call("Vic", "GET", "/days/2031-04-09"))[0].crew, ["Vic"]);
});

test("a day moves", async (t) => {
  const call = await garden(t);
  assert.deepEqual(await call("Cora", "POST", "/days/2031-04-09/move", { to: "2031-04-16" }), { moved: 1 });
  assert.equal((await call("Vic", "GET", "/days/2031-04-16")).length, 1);
});
