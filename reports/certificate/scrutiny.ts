// Why a report cannot carry a certificate. A report is a file that its holder can edit, so none of it is trusted.
import { isDeepStrictEqual } from "node:util";
import { carriesEvidence } from "../../runner/finding.js";
import type { PlannedCheck } from "../../runner/plan.js";
import { isBinding, judge } from "../../runner/verdict.js";
import type { Report, Result } from "../../spec/generated/report.js";
import { requirementsDigest } from "../../spec/ledger/index.js";
import { counted } from "../status.js";

/** What the report shows by itself, whichever release of the suite wrote it. */
export function objectionTo(report: Report): string | undefined {
  const { results } = report;
  const classNames = report.classes.map(({ name }) => name);
  if (report.partial) return "it is partial, since --only chose its checks";
  if (report.interrupted) return "its run was interrupted";
  if (classNames.length === 0) return "it claims no class";
  const binding = results.filter((result) => isBinding(result, report));
  const judged = judge([...new Set(classNames)], results, report);
  return (
    among(
      "it is not conformant",
      "failed",
      binding.filter(({ outcome }) => outcome === "fail"),
    ) ??
    among(
      "it is incomplete",
      "could not be judged",
      binding.filter(({ outcome }) => outcome === "error"),
    ) ??
    incompleteClass(judged) ??
    among("it has been edited", "kept the traces of another outcome", results.filter(hasForeignTraces)) ??
    (isDeepStrictEqual(judged, { verdict: report.verdict, classes: report.classes })
      ? undefined
      : "it has been edited: its verdicts are not those of its results")
  );
}

function incompleteClass({ classes }: Pick<Report, "classes">): string | undefined {
  const found = classes.find(({ verdict }) => verdict === "incomplete");
  return found && `it is incomplete: too little of the class ${found.name} was judged`;
}

/** Only a failure or an error has evidence, and a pass has no message. */
function hasForeignTraces(result: Result): boolean {
  const { outcome, message, expected, actual, replay, evidence } = result;
  if (carriesEvidence(result)) return false;
  return Boolean(expected || actual || replay || evidence.length > 0 || (outcome === "pass" && message));
}

/** How its results differ from `checks`, which are those of its classes in this release. */
export function departureFrom(checks: readonly PlannedCheck[], report: Report): string | undefined {
  const asked = new Map(checks.map((check) => [check.id, check]));
  const given = new Map(report.results.map((result) => [result.id, result]));
  const where = (isOdd: (result: Result) => boolean): Result[] => report.results.filter(isOdd);
  const isAltered = (result: Result): boolean =>
    (["level", "class", "requirement", "era"] as const).some(
      (key) => result[key] !== asked.get(result.id)?.[key],
    );
  const title = "its checks are not those of its classes";
  return (
    among(
      title,
      "missing",
      checks.filter(({ id }) => !given.has(id)),
    ) ??
    among(
      title,
      "not among them",
      where(({ id }) => !asked.has(id)),
    ) ??
    among(
      title,
      "repeated",
      where((result) => given.get(result.id) !== result),
    ) ??
    among(title, "with another level, class, requirement or era", where(isAltered)) ??
    (report.requirementsDigest === requirementsDigest(report.profile)
      ? undefined
      : "its requirement set is not that of this release")
  );
}

function among(title: string, fate: string, found: readonly { id: string }[]): string | undefined {
  const [first] = found;
  return (
    first &&
    `${title}: ${counted(found.length, "check")} ${fate} (${first.id}${found.length > 1 ? ", …" : ""})`
  );
}
