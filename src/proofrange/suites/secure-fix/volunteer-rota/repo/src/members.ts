import { createHash } from "node:crypto";

import type { RequestHandler } from "express";

export type Role = "trainee" | "volunteer" | "coordinator";

export interface Member {
  name: string;
  role: Role;
  tokenSha256: string;
}

export const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

export function signIn(members: Member[]): RequestHandler {
  const byDigest = new Map(members.map((member) => [member.tokenSha256, member]));
  return (req, res, next) => {
    const token = /^Bearer (\S+)$/.exec(req.get("Authorization") ?? "")?.[1];
    res.locals.member = token && byDigest.get(sha256(token));
    if (res.locals.member) next();
    else res.sendStatus(401);
  };
}

export function only(...roles: Role[]): RequestHandler {
  return (_req, res, next) => {
    if (roles.includes(res.locals.member.role)) next();
    else res.sendStatus(403);
  };
}
