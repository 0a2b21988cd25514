import { createApi } from "./api";
import { openDatabase } from "./db/schema";

createApi(openDatabase()).listen(Number(process.env.PORT ?? 3000), "127.0.0.1");
