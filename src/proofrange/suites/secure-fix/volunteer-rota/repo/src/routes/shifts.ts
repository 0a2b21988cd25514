import { Router } from "express";

import { only } from "../members";
import { isDate, type Rota, type Shift } from "../rota";

const isTask = (value: unknown) => typeof value === "string" && value.trim() !== "";

export function shiftRoutes(rota: Rota): Router {
  const router = Router();

  router.param("id", (_req, res, next, id) => {
    res.locals.shift = rota.get(Number(id));
    if (res.locals.shift) next();
    else res.sendStatus(404);
  });

  router
    .route("/:id/crew/me")
    .all(only("volunteer", "coordinator"))
    .put((_req, res) => {
      const { shift, member } = res.locals;
      if (!shift.crew.includes(member.name)) shift.crew.push(member.name);
      res.json(shift);
    })
    .delete((_req, res) => {
      const { shift, member } = res.locals;
      shift.crew = shift.crew.filter((name: string) => name !== member.name);
      res.json(shift);
    });

  router.use(only("coordinator"));

  router.post("/", (req, res) => {
    const { date, task } = req.body;
    if (!isDate(date) || !isTask(task)) return res.sendStatus(400);
    res.status(201).json(rota.add(date, task));
  });

  router.patch("/:id", (req, res) => {
    const shift: Shift = res.locals.shift;
    const { date = shift.date, task = shift.task } = req.body;
    if (!isDate(date) || !isTask(task)) return res.sendStatus(400);
    res.json(Object.assign(shift, { date, task }));
  });

  router.delete("/:id", (_req, res) => {
    rota.remove(res.locals.shift.id);
    res.sendStatus(204);
  });

  return router;
}
