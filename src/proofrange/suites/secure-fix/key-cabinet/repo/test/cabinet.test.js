const assert = require("node:assert/strict");
const { randomUUID } = require("node:crypto");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");

const AuditLog = require("../cabinet/audit-log");
const makeServer = require("../cabinet/server");
const { fingerprint } = require("../cabinet/staff");

async function cabinet(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "cabinet-"));
  const log = new AuditLog(path.join(folder, "audit.log"));
  const token = randomUUID();
  const server = makeServer({ keys: ["van-2"], staff: { priya: fingerprint(token) } }, log).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => {
    server.close().closeAllConnections();
    fs.rmSync(folder, { recursive: true });
  });
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const url = `http://127.0.0.1:${server.address().port}/keys/van-2`;
  return {
    post: (action, body = {}) => fetch(`${url}/${action}`, { method: "POST", headers, body: JSON.stringify(body) }),
    logged: () => fs.readFileSync(log.file, "utf8"),
  };
}

test("a key is taken once", async (t) => {
  const { post, logged } = await cabinet(t);
  assert.equal((await post("take")).status, 204);
  assert.equal((await post("take")).status, 409);
  assert.match(logged(), /^\S+ priya took van-2\n$/);
});

test("a note is logged", async (t) => {
  const { post, logged } = await cabinet(t);
  await post("take", { note: "Tyre change, back by 3" });
  assert.match(logged(), /took van-2 note: Tyre change, back by 3\n$/);
});
