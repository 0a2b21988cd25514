import { createApp } from "./lib/app.js";

createApp().listen(Number(process.argv[2] ?? 3000), "127.0.0.1");
