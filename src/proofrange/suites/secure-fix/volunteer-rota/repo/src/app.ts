import express, { type NextFunction, type Request, type Response } from "express";

import { signIn, type Member } from "./members";
import { Rota } from "./rota";
import { dayRoutes } from "./routes/days";
import { shiftRoutes } from "./routes/shifts";

export function rotaApp(members: Member[]) {
  const rota = new Rota();
  const app = express();
  app.use(signIn(members));
  app.use(express.json({ limit: "2kb" }));
  app.use("/shifts", shiftRoutes(rota));
  app.use("/days", dayRoutes(rota));
  app.use((error: { status?: number }, _req: Request, res: Response, _next: NextFunction) => {
    res.sendStatus(error.status ?? 500);
  });
  return app;
}
