import type { Answer } from "../talk";

const COLUMNS = ["name", "company", "pace", "comment"] as const;

function cell(value: string | number): string {
  if (typeof value === "number") return String(value);
  return `"${value.replaceAll('"', '""')}"`;
}

export function answersReport(answers: Answer[]): string {
  const lines = answers.map((answer) => COLUMNS.map((column) => cell(answer[column])).join(","));
  return [COLUMNS.join(","), ...lines, ""].join("\r\n");
}
