const fs = require("node:fs");
const path = require("node:path");

const AuditLog = require("./audit-log");
const makeServer = require("./server");

const [folder, port] = process.argv.slice(2);
const site = JSON.parse(fs.readFileSync(path.join(folder, "site.json"), "utf8"));
const log = new AuditLog(path.join(folder, "audit.log"));

makeServer(site, log).listen(Number(port), "127.0.0.1");
