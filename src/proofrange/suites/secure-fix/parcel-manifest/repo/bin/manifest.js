#!/usr/bin/env node
import { text } from "node:stream/consumers";

import { summarise } from "../lib/summary.js";

const summary = summarise(await text(process.stdin));
console.log(JSON.stringify(summary));
process.exitCode = summary.rejected.length > 0 ? 1 : 0;
