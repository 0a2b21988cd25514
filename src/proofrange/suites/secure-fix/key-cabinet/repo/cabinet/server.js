const express = require("express");

const Hooks = require("./hooks");
const { staffOnly } = require("./staff");

function withNote(req, res, next) {
  const { note = "" } = req.body;
  if (typeof note !== "string" || note.length > 200) return res.sendStatus(400);
  req.note = note.trim();
  next();
}

module.exports = function makeServer(site, log) {
  const hooks = new Hooks(site.keys, log);
  const server = express();
  server.use(staffOnly(site.staff));
  server.use(express.json({ limit: "4kb" }));

  server.param("key", (req, res, next, key) => (hooks.has(key) ? next() : res.sendStatus(404)));

  server.get("/keys", (req, res) => res.json(hooks));

  server.post("/keys/:key/take", withNote, (req, res) => {
    res.sendStatus(hooks.take(req.params.key, req.login, req.note) ? 204 : 409);
  });

  server.post("/keys/:key/return", withNote, (req, res) => {
    res.sendStatus(hooks.giveBack(req.params.key, req.login, req.note) ? 204 : 409);
  });

  server.use((error, req, res, next) => {
    const status = error.status || 500;
    console.error(`${req.method} by ${req.login} failed with ${status}`);
    res.sendStatus(status);
  });
  return server;
};
