import { createHash, randomBytes, randomUUID, timingSafeEqual } from "node:crypto";

export const PACES = [-2, -1, 0, 1, 2];

export interface Answer {
  name: string;
  company: string;
  pace: number;
  comment: string;
}

const digest = (key: string) => createHash("sha256").update(key).digest();

export class Talk {
  readonly id = randomUUID();
  readonly answers: Answer[] = [];

  private constructor(private readonly keyDigest: Buffer) {}

  static create(): { talk: Talk; key: string } {
    const key = randomBytes(24).toString("base64url");
    return { talk: new Talk(digest(key)), key };
  }

  opensWith(key: string): boolean {
    return timingSafeEqual(digest(key), this.keyDigest);
  }
}

export function readAnswer(body: Record<string, unknown>): Answer | undefined {
  const { name = "", company = "", comment = "", pace } = body;
  const fits = (text: unknown) => typeof text === "string" && text.length <= 1000;
  if (![name, company, comment].every(fits) || !PACES.includes(pace as number)) return undefined;
  return { name, company, pace, comment } as Answer;
}
