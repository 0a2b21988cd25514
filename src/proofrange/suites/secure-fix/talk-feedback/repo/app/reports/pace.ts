import { PACES, type Answer } from "../talk";

export function paceReport(answers: Answer[]): string {
  const lines = PACES.map((pace) => `${pace},${answers.filter((answer) => answer.pace === pace).length}`);
  return ["pace,votes", ...lines, ""].join("\r\n");
}
