import { createGuide } from "./guide";

createGuide().listen(Number(process.argv[2] ?? 3000), "127.0.0.1");
