const fs = require("node:fs");

module.exports = class AuditLog {
  constructor(file) {
    this.file = file;
    fs.appendFileSync(file, "", { mode: 0o640 });
  }

  record(login, action, key, note) {
    const words = [new Date().toISOString(), login, action, key];
    if (note) words.push(`note: ${note}`);
    fs.appendFileSync(this.file, words.join(" ") + "\n");
  }
};
