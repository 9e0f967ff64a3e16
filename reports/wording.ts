// What every output says about a report, before any of them gives it a form.
import type { HttpEvidence, Report, Result, Target } from "../spec/generated/report.js";
import { findRequirement } from "../spec/ledger/index.js";
import { citation } from "../spec/ledger/requirement.js";
import { baselineNotes } from "./baseline.js";
import { grouped } from "./outline.js";
import { counted, resultsOfClass, withStatus } from "./status.js";

/** Results that ended for one reason. */
export interface Cause {
  /** The one that stands for all: the first with evidence. */
  example: Result;
  results: Result[];
}

/** An unreachable target is one cause, however many checks it stopped. The commonest comes first. */
export function causesOf(results: readonly Result[]): Cause[] {
  const causes = grouped(results, ({ message }) => message).map(([, same]) => ({
    example: same.find(({ evidence }) => evidence.length > 0) ?? same[0],
    results: same,
  }));
  return causes.sort((a, b) => b.results.length - a.results.length);
}

/** Such as `41 checks in server, catalog`, or the id of a lone check. */
export function extentOf({ example, results }: Cause): string {
  if (results.length === 1) return example.id;
  const classes = new Set(results.map((result) => result.class));
  return `${counted(results.length, "check")} in ${[...classes].join(", ")}`;
}

/** A report of another release may name a requirement that this ledger lacks. */
export function citationOf(result: Result, { profile }: Report): string {
  const requirement = findRequirement(result.requirement);
  const source = requirement ? citation(requirement, profile) : result.requirement;
  return `${result.level === "MUST" ? "Required" : "Recommended"} by ${source}.`;
}

/** The exchange nearest to the failure. */
export function lastExchange({ evidence }: Result): HttpEvidence | undefined {
  return evidence.findLast((item) => item.kind === "http");
}

export function titleOf(result: Result): string {
  const era = unsaidEra(result);
  return `${result.level}  ${result.id}${era ? ` (${era})` : ""}`;
}

/** The era, unless the id says it already. */
export function unsaidEra({ id, era }: Result): string | undefined {
  return id.split(".").includes(era ?? "") ? undefined : era;
}

/** Its address, and what it said it was. */
export function describeTarget({ address, name, version }: Target): string {
  const identity = [name, version].filter(Boolean).join(" ");
  return identity ? `${address} (${identity})` : address;
}

export function secondsOf({ startedAt, finishedAt }: Report): string {
  return ((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000).toFixed(1);
}

/** What a reader must know beside the verdict. */
export function notesOn(report: Report): string[] {
  const notes = [];
  if (report.interrupted) notes.push("The run was interrupted.");
  if (report.partial) notes.push("The run is partial: --only chose its checks.");
  if (report.strict) notes.push("Under --strict, a SHOULD counts as a MUST.");
  const untestedMusts = withStatus("untested", report).filter(({ level }) => level === "MUST");
  if (report.requireAll && untestedMusts.length > 0) {
    notes.push("Under --require-all, an untested MUST makes the run incomplete.");
  }
  for (const { name } of report.classes) {
    const outcomes = resultsOfClass(report, name).map(({ outcome }) => outcome);
    if (outcomes.every((outcome) => outcome === "untested" || outcome === "inapplicable")) {
      notes.push(`The class ${name} judged nothing, which makes it incomplete.`);
    }
    if (name === "catalog" && outcomes.includes("fail")) {
      notes.push("A host without Allternit's native tools can use --skip-class catalog.");
    }
  }
  return [...notes, ...baselineNotes(report)];
}
