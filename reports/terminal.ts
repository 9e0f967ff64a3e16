import { Outcome, type Report } from "../spec/generated/report.js";

export function renderTerminal({ results, verdict }: Report): string {
  const problems = results.filter(({ outcome }) => outcome === "fail" || outcome === "error");
  const count = (outcome: Outcome): number => results.filter((result) => result.outcome === outcome).length;
  return [
    ...problems.map(({ outcome, level, id, message }) => `${outcome} ${level} ${id}\n  ${message}`),
    `${verdict}: ${Outcome.schema.enum.map((outcome) => `${count(outcome)} ${outcome}`).join(", ")}`,
  ].join("\n");
}
