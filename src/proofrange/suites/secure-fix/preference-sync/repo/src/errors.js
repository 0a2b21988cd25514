"use strict";

class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

function answerError(error, req, res, next) {
  const message = error instanceof Refusal ? error.message : "the request failed";
  res.status(error.status || 500).json({ error: message });
}

module.exports = { Refusal, answerError };
