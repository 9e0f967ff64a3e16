import { exitCodeOf, hasGaps, newFailures } from "../runner/gate.js";
import type { BaselineEntry, Report } from "../spec/generated/report.js";
import { inertLine } from "./inert.js";
import { counted } from "./status.js";

const MOST_NAMED = 20;

/** Why the baseline lets the build through or stops it, with the conclusion last. */
export function baselineNotes(report: Report): string[] {
  const { baseline } = report;
  if (!baseline) return [];
  const inState = (...states: BaselineEntry["state"][]): BaselineEntry[] =>
    baseline.filter(({ state }) => states.includes(state));
  const erring = new Set(report.results.flatMap(({ id, outcome }) => (outcome === "error" ? id : [])));
  const withReason = ({ id, reason }: BaselineEntry): string => `${id} (${reason.trim()})`;
  const notes = [
    named(
      "Added to the baseline, each in need of a reason",
      inState("added").map(({ id }) => id),
    ),
    // In full, since the file no longer has these reasons.
    ...inState("removed").map((entry) => `Removed from the baseline: ${withReason(entry)}.`),
    named(
      "Not in the baseline, and failing",
      newFailures(report).map(({ id }) => id),
    ),
    named(
      "In the baseline, but passing now",
      inState("passing").map(({ id }) => id),
    ),
    named(
      "In the baseline, but not the id of any check",
      inState("unknown").map(({ id }) => id),
    ),
    named(
      "In the baseline, but an error cannot be excused",
      baseline.flatMap(({ id }) => (erring.has(id) ? id : [])),
    ),
    conclusion(report, inState("failing", "added").length),
  ];
  return notes.flat().map(inertLine);
}

function named(title: string, ids: string[]): string[] {
  if (ids.length === 0) return [];
  const more = ids.length > MOST_NAMED ? ` and ${ids.length - MOST_NAMED} more` : "";
  return [`${title}: ${ids.slice(0, MOST_NAMED).join(", ")}${more}.`];
}

function conclusion(report: Report, known: number): string {
  const failures = newFailures(report).length;
  if (failures > 0)
    return `The gate fails: ${counted(failures, "new failure")}, beside ${known} in the baseline.`;
  if (hasGaps(report)) return "The gate fails: the run is incomplete, which a baseline cannot excuse.";
  if (exitCodeOf(report) !== 0)
    return "The gate fails: the baseline is stale. Run again with --update-baseline.";
  return `The gate passes, with ${counted(known, "known failure")} in the baseline.`;
}
