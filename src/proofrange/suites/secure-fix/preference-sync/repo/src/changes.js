"use strict";

const { Refusal } = require("./errors");

const isGroup = (value) => Object(value) === value && !Array.isArray(value);

function applyChange(preferences, path, value) {
  const names = path.split(".");
  if (names.includes("")) throw new Refusal(400, "a path has an empty name");
  const last = names.pop();
  let group = preferences;
  for (const name of names) {
    if (!isGroup(group[name])) {
      if (value === null) return;
      group[name] = {};
    }
    group = group[name];
  }
  if (value === null) delete group[last];
  else group[last] = value;
}

function applyChanges(preferences, changes) {
  for (const [path, value] of Object.entries(changes)) applyChange(preferences, path, value);
  return preferences;
}

module.exports = { applyChanges };
