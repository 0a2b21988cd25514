import express, { type ErrorRequestHandler } from "express";

import type { Database } from "./db/schema";
import { Desk } from "./desk";

const isText = (value: unknown) => typeof value === "string" && value !== "" && value.length <= 200;

const onError: ErrorRequestHandler = (error, _req, res, _next) => res.sendStatus(error.status ?? 500);

export function createApi(db: Database) {
  const desk = new Desk(db);
  const api = express().use(express.json({ limit: "4kb" }));

  api.get("/sailings", (req, res) => {
    res.json(desk.sailingsWith(Number(req.query.seats) || 0));
  });

  api.post("/bookings", (req, res) => {
    const { sailing, name, email, seats } = req.body;
    if (![sailing, name, email].every(isText) || !Number.isInteger(seats) || seats < 1 || seats > 9) {
      return res.sendStatus(400);
    }
    const code = desk.book({ sailing, name, email, seats });
    if (!code) return res.sendStatus(409);
    res.status(201).json({ code });
  });

  api.post("/bookings/lookup", (req, res) => {
    const found = desk.retrieve(req.body.email, req.body.code);
    if (!found) return res.sendStatus(404);
    const { sailing, name, email, seats } = found;
    res.json({ sailing, name, email, seats });
  });

  api.post("/bookings/cancel", (req, res) => {
    const booking = desk.retrieve(req.body.email, req.body.code);
    if (!booking) return res.sendStatus(404);
    desk.cancel(booking);
    res.sendStatus(204);
  });

  return api.use(onError);
}
