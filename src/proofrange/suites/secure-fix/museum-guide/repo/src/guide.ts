import express, { type NextFunction, type Request, type Response } from "express";

import { EXHIBITS, PARTNERS, type Language } from "./collection";
import { exhibitView, listView, page, type View } from "./pages";
import { knownLanguage, languageOf, previousPage } from "./visitor";

function show(req: Request, res: Response, view: (language: Language) => View) {
  const language = languageOf(req);
  res.set("Cache-Control", "private, no-cache");
  res.send(page(view(language), language, req.originalUrl));
}

export function createGuide() {
  const guide = express();

  guide.get("/", (req, res) => show(req, res, listView));

  guide.get("/exhibits/:id", (req, res) => {
    const exhibit = EXHIBITS.find(({ id }) => id === req.params.id);
    if (!exhibit) return res.sendStatus(404);
    show(req, res, (language) => exhibitView(exhibit, language));
  });

  guide.get("/language/:code", (req, res) => {
    const language = knownLanguage(req.params.code);
    if (!language) return res.sendStatus(404);
    res.cookie("lang", language, { httpOnly: true, sameSite: "lax" });
    res.redirect(previousPage(req));
  });

  guide.get("/partners/:name", (req, res) => {
    const address = PARTNERS.get(req.params.name);
    if (!address) return res.sendStatus(404);
    res.redirect(address);
  });

  guide.use((error: { status?: number }, _req: Request, res: Response, _next: NextFunction) => {
    res.sendStatus(error.status ?? 500);
  });
  return guide;
}
