import express from "express";

import { Threads } from "./threads.js";
import { threadView } from "./views.js";

const filled = (value, most) =>
  typeof value === "string" && value.trim() !== "" && value.length <= most;

export function createApp(threads = new Threads()) {
  const app = express();
  app.use(express.json({ limit: "16kb" }));

  app.param("slug", (req, res, next, slug) => {
    if (/^[a-z0-9-]{1,80}$/.test(slug)) next();
    else res.sendStatus(404);
  });

  app.post("/threads/:slug", (req, res) => {
    const { author, text } = req.body;
    if (!filled(author, 60) || !filled(text, 2000)) {
      return res.status(400).json({ error: "a comment needs an author and a text" });
    }
    res.status(201).json({ id: threads.add(req.params.slug, author, text).id });
  });

  app.get("/threads/:slug", (req, res) => {
    res.type("html").send(threadView(req.params.slug, threads.comments(req.params.slug)));
  });

  app.get("/threads/:slug/count", (req, res) => {
    res.json({ count: threads.comments(req.params.slug).length });
  });

  app.use((error, req, res, next) => res.sendStatus(error.status ?? 500));
  return app;
}
