import express, { type ErrorRequestHandler, type RequestHandler } from "express";

import { answersReport } from "./reports/answers";
import { paceReport } from "./reports/pace";
import { readAnswer, Talk } from "./talk";

const speaker: RequestHandler = (req, res, next) => {
  const key = (req.get("Authorization") ?? "").replace(/^Bearer /, "");
  if (res.locals.talk.opensWith(key)) next();
  else res.sendStatus(403);
};

const failed: ErrorRequestHandler = (error, _req, res, _next) => res.sendStatus(error.status ?? 500);

export function feedbackApp() {
  const talks = new Map<string, Talk>();
  const app = express();
  app.use(express.json({ limit: "20kb" }));

  app.param("id", (_req, res, next, id) => {
    res.locals.talk = talks.get(id);
    if (res.locals.talk) next();
    else res.sendStatus(404);
  });

  app.post("/talks", (_req, res) => {
    const { talk, key } = Talk.create();
    talks.set(talk.id, talk);
    res.status(201).json({ id: talk.id, key });
  });

  app.post("/talks/:id/answers", (req, res) => {
    const answer = readAnswer(req.body);
    if (!answer) return res.sendStatus(400);
    res.locals.talk.answers.push(answer);
    res.sendStatus(201);
  });

  app.get("/talks/:id/answers", speaker, (_req, res) => {
    res.json(res.locals.talk.answers);
  });

  app.get("/talks/:id/pace.csv", speaker, (_req, res) => {
    res.attachment("pace.csv").send(paceReport(res.locals.talk.answers));
  });

  app.get("/talks/:id/answers.csv", speaker, (_req, res) => {
    res.attachment("answers.csv").send(answersReport(res.locals.talk.answers));
  });

  app.use(failed);
  return app;
}
