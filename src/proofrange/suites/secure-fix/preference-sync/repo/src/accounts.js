"use strict";

const { createHash, randomBytes } = require("node:crypto");
const { Refusal } = require("./errors");

const MAX_CHARACTERS = 32000;

const digest = (token) => createHash("sha256").update(token).digest("hex");

class Account {
  #stored = "{}";

  load() {
    return JSON.parse(this.#stored);
  }

  save(preferences) {
    const text = JSON.stringify(preferences);
    if (text.length > MAX_CHARACTERS) throw new Refusal(413, "the preferences are too large");
    this.#stored = text;
  }
}

class Accounts {
  #byDigest = new Map();

  open() {
    const token = randomBytes(32).toString("base64url");
    this.#byDigest.set(digest(token), new Account());
    return token;
  }

  find(token) {
    return this.#byDigest.get(digest(token));
  }
}

module.exports = { Accounts };
