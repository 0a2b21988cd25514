import { readFileSync } from "node:fs";

import { rotaApp } from "./app";

const [membersFile, port] = process.argv.slice(2);
rotaApp(JSON.parse(readFileSync(membersFile, "utf8"))).listen(Number(port), "127.0.0.1");
