"use strict";

const DEFAULTS = { theme: "light", language: "en" };

function appearanceOf(preferences) {
  const appearance = {};
  for (const name of Object.keys(DEFAULTS)) {
    appearance[name] = preferences[name] ?? DEFAULTS[name];
  }
  return appearance;
}

module.exports = { appearanceOf };
