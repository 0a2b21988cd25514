import assert from "node:assert/strict";
import { once } from "node:events";
import test, { type TestContext } from "node:test";

import { createApi } from "../src/api";
import { openDatabase } from "../src/db/schema";

const PARTY = { sailing: "late", name: "Isla Reid", email: "isla@mail.example", seats: 4 };

async function client(t: TestContext) {
  const server = createApi(openDatabase()).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return (path: string, body: object) =>
    fetch(`http://127.0.0.1:${server.address().port}${path}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
}

test("a sailing fills up", async (t) => {
  const post = await client(t);
  assert.equal((await post("/bookings", PARTY)).status, 201);
  assert.equal((await post("/bookings", PARTY)).status, 409);
});

test("a passenger finds and cancels a booking", async (t) => {
  const post = await client(t);
  const { code } = await (await post("/bookings", PARTY)).json();
  assert.deepEqual(await (await post("/bookings/lookup", { email: PARTY.email, code })).json(), PARTY);
  assert.equal((await post("/bookings/cancel", { email: PARTY.email, code })).status, 204);
  assert.equal((await post("/bookings", PARTY)).status, 201);
});
