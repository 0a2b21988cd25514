import { Router } from "express";

import { isDate, type Rota } from "../rota";

export function dayRoutes(rota: Rota): Router {
  const router = Router();

  router.get("/:date", (req, res) => {
    res.json(rota.on(req.params.date));
  });

  router.post("/:date/move", (req, res) => {
    const { to } = req.body;
    if (!isDate(to)) return res.sendStatus(400);
    const shifts = rota.on(req.params.date);
    for (const shift of shifts) shift.date = to;
    res.json({ moved: shifts.length });
  });

  return router;
}
