import type { Report, Result } from "../spec/generated/report.js";
import { inertLine } from "./inert.js";
import { counted, VERDICT_WORDS } from "./status.js";

const TITLES = {
  fixed: "Fixed",
  nowJudged: "Now judged, and passing",
  newFailure: "Now judged, and failing",
  unjudged: "No longer judged",
  regression: "Regressions",
} as const;

export interface Difference {
  kind: keyof typeof TITLES;
  id: string;
  /** Absent when that report does not have the check. */
  before?: Result;
  after?: Result;
}

/** The checks whose judgement differs between two reports. */
export function diffReports(older: Report, newer: Report): Difference[] {
  const byId = ({ results }: Report): Map<string, Result> => new Map(results.map((each) => [each.id, each]));
  const [earlier, later] = [byId(older), byId(newer)];
  return [...new Set([...earlier.keys(), ...later.keys()])].flatMap((id) => {
    const [before, after] = [earlier.get(id), later.get(id)];
    const kind = kindOf(judged(before), judged(after));
    return kind ? { kind, id, before, after } : [];
  });
}

/** A MUST that passed and no longer does, be it failed, unjudged or gone. */
export function isLoss({ before }: Difference): boolean {
  return before?.level === "MUST" && before.outcome === "pass";
}

type Judged = "pass" | "fail" | undefined;

function judged(result: Result | undefined): Judged {
  return result?.outcome === "pass" || result?.outcome === "fail" ? result.outcome : undefined;
}

function kindOf(before: Judged, after: Judged): Difference["kind"] | undefined {
  if (before === after) return undefined;
  if (!after) return "unjudged";
  if (!before) return after === "pass" ? "nowJudged" : "newFailure";
  return after === "pass" ? "fixed" : "regression";
}

/** The gravest comes last, as in the report of a run. */
export function renderDiff(older: Report, newer: Report): string {
  const differences = diffReports(older, newer);
  const sections = Object.entries(TITLES).map(([kind, title]) => {
    const own = differences.filter((difference) => difference.kind === kind);
    return own.length > 0 ? [`${title} (${own.length})`, ...own.map(lineOf)] : [];
  });
  const losses = differences.filter(isLoss).length;
  const verdicts = `${VERDICT_WORDS[older.verdict]} → ${VERDICT_WORDS[newer.verdict]}`;
  const conclusion =
    losses > 0 ? `${counted(losses, "passing MUST")} lost` : "every MUST that passed still passes";
  return [...sections, [...unlikeSettings(older, newer), `${verdicts}: ${conclusion}.`]]
    .flatMap((lines) => (lines.length > 0 ? lines.map(inertLine).join("\n") : []))
    .join("\n\n");
}

function lineOf({ id, before, after }: Difference): string {
  const change = [before, after].map((result) => result?.outcome ?? "not run").join(" → ");
  return `  ${(before ?? after)?.level}  ${id} (${change})${after?.message ? `: ${after.message}` : ""}`;
}

/** What else than the host may explain a difference. */
function unlikeSettings(older: Report, newer: Report): string[] {
  const settingsOf = ({ suite, profile, seed, thorough, partial }: Report): Record<string, unknown> => ({
    "suite version": suite.version,
    profile,
    seed,
    thorough,
    partial,
  });
  const later = settingsOf(newer);
  return Object.entries(settingsOf(older)).flatMap(([name, value]) =>
    value === later[name] ? [] : `The runs differ in ${name}: ${value} → ${later[name]}.`,
  );
}
