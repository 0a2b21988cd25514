import type { Request } from "express";

import { LANGUAGES, type Language } from "./collection";

export function knownLanguage(code: unknown): Language | undefined {
  return LANGUAGES.find((language) => language === code);
}

export function languageOf(req: Request): Language {
  const chosen = /(?:^|; )lang=(\w+)/.exec(req.get("Cookie") ?? "")?.[1];
  return knownLanguage(chosen) ?? knownLanguage(req.acceptsLanguages(...LANGUAGES)) ?? "en";
}

export function previousPage(req: Request): string {
  const { back } = req.query;
  return typeof back === "string" && back.startsWith("/") ? back : "/";
}
