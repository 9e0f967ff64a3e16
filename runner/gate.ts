// Whether a report lets a build through. A baseline changes that, and never the verdict.
import type { BaselineEntry, Report, Result } from "../spec/generated/report.js";
import { EXIT_CODE, isBinding, judge } from "./verdict.js";

/** The failures that decide the verdict and that no entry of the baseline excuses. */
export function newFailures(report: Report): Result[] {
  return report.results.filter(
    (result) => result.outcome === "fail" && isBinding(result, report) && !excuseOf(result, report),
  );
}

export function excuseOf({ id, outcome }: Result, { baseline }: Report): BaselineEntry | undefined {
  return outcome === "fail" ? baseline?.find((entry) => entry.id === id) : undefined;
}

/** Whether the run would be incomplete but for its failures, which outrank that in the verdict. */
export function hasGaps(report: Report): boolean {
  const excused = report.results.map((result): Result => {
    return result.outcome === "fail" ? { ...result, outcome: "pass" } : result;
  });
  const classNames = report.classes.map(({ name }) => name);
  return judge(classNames, excused, report).verdict === "incomplete";
}

/** The exit code of `run`: that of the verdict, unless the run had a baseline. */
export function exitCodeOf(report: Report): number {
  if (newFailures(report).length > 0) return EXIT_CODE["not-conformant"];
  if (hasGaps(report)) return EXIT_CODE.incomplete;
  return report.baseline?.some(isStale) ? EXIT_CODE["not-conformant"] : EXIT_CODE.conformant;
}

export function isStale({ state }: BaselineEntry): boolean {
  return state === "passing" || state === "unknown";
}
