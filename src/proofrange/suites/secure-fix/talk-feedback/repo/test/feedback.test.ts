import assert from "node:assert/strict";
import { once } from "node:events";
import test, { type TestContext } from "node:test";

import { feedbackApp } from "../app/http";

async function download(t: TestContext, file: string, ...answers: object[]) {
  const server = feedbackApp().listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  const talks = `http://127.0.0.1:${server.address().port}/talks`;
  const { id, key } = await (await fetch(talks, { method: "POST" })).json();
  for (const answer of answers) {
    const headers = { "Content-Type": "application/json" };
    await fetch(`${talks}/${id}/answers`, { method: "POST", headers, body: JSON.stringify(answer) });
  }
  return (await fetch(`${talks}/${id}/${file}`, { headers: { Authorization: `Bearer ${key}` } })).text();
}

test("counts the votes", async (t) => {
  const csv = await download(t, "pace.csv", { pace: 1 }, { pace: 1 }, { pace: 7 });
  assert.equal(csv, "pace,votes\r\n-2,0\r\n-1,0\r\n0,0\r\n1,2\r\n2,0\r\n");
});

test("lists the answers", async (t) => {
  const csv = await download(t, "answers.csv", { name: "Ola", pace: 1, comment: 'More "why", please' });
  assert.match(csv, /^name,company,pace,comment\r\n.*Ola.*,1,"More ""why"", please"\r\n$/);
});
