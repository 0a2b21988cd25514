"use strict";

const express = require("express");
const { Accounts } = require("./accounts");
const { appearanceOf } = require("./appearance");
const { applyChanges } = require("./changes");
const { Refusal, answerError } = require("./errors");

function objectIn(req) {
  if (!req.is("json") || Array.isArray(req.body)) throw new Refusal(400, "send a JSON object");
  return req.body;
}

function buildService() {
  const accounts = new Accounts();
  const service = express();

  service.post("/accounts", (req, res) => res.status(201).json({ token: accounts.open() }));

  service.use((req, res, next) => {
    req.account = accounts.find((req.get("Authorization") || "").replace(/^Bearer /, ""));
    next(req.account ? undefined : new Refusal(401, "unknown token"));
  });
  service.use(express.json({ limit: "64kb" }));

  service.get("/preferences", (req, res) => res.json(req.account.load()));

  service.put("/preferences", (req, res) => {
    req.account.save(objectIn(req));
    res.json(req.account.load());
  });

  service.patch("/preferences", (req, res) => {
    req.account.save(applyChanges(req.account.load(), objectIn(req)));
    res.json(req.account.load());
  });

  service.get("/appearance", (req, res) => res.json(appearanceOf(req.account.load())));

  service.use(answerError);
  return service;
}

module.exports = { buildService };
