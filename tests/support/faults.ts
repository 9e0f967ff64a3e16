import { describe, expect, test } from "vitest";
import { listChecks } from "../../library/claim.js";
import { idMatcher } from "../../runner/plan.js";
import { Report } from "../../spec/generated/report.js";

/** A host that breaks one rule. A file named `*.faults.ts` exports a list of them as `faults`. */
export interface Fault {
  name: string;
  /** Exactly the checks that fail, as patterns of `--only`. */
  fails: string[];
  /** The checks that cannot be judged because of it. Any other `error` fails the test. */
  errs?: string[];
  /** Where a whole class is too slow to run for each fault: the checks to run beside those that fail. */
  scope?: string[];
  run(only: string[] | undefined): Promise<Report>;
}

/** A lawful host that takes the other side of a ruling. */
export interface Variant {
  name: string;
  /** Exactly the SHOULD checks that fail. */
  warns?: string[];
  run(): Promise<Report>;
}

export function idsWith(report, outcome) {
  return report.results.filter((result) => result.outcome === outcome).map(({ id }) => id);
}

function expectExactly(report, outcome, patterns) {
  const found = report.results.filter((result) => result.outcome === outcome);
  const isNamed = patterns.length > 0 ? idMatcher(patterns) : () => false;
  const describeAll = (results) => results.map(({ id, outcome, message }) => `${id}: ${outcome} ${message}`);
  expect(describeAll(found.filter(({ id }) => !isNamed(id))), `unnamed checks with ${outcome}`).toEqual([]);
  const named = report.results.filter(({ id }) => isNamed(id));
  expect(describeAll(named.filter((result) => !found.includes(result))), `named, without ${outcome}`).toEqual(
    [],
  );
  const unmatched = patterns.filter((pattern) => !found.some(({ id }) => idMatcher([pattern])(id)));
  expect(unmatched, "patterns that match nothing").toEqual([]);
}

export function proveFaults(title: string, faults: Fault[]) {
  describe.concurrent(`faults: ${title}`, () => {
    test.for(faults.map((fault) => [fault.name, fault] as const))("%s", async ([, fault]) => {
      const report = await fault.run(fault.scope && [...fault.scope, ...fault.fails]);
      expect(Report.problem(JSON.parse(JSON.stringify(report)), "report")).toBeUndefined();
      expectExactly(report, "fail", fault.fails);
      expectExactly(report, "error", fault.errs ?? []);
    });
  });
}

export function proveVariants(title: string, variants: Variant[]) {
  describe.concurrent(`lawful variants: ${title}`, () => {
    test.for(variants.map((variant) => [variant.name, variant] as const))("%s", async ([, variant]) => {
      const report = await variant.run();
      expectExactly(report, "fail", variant.warns ?? []);
      expectExactly(report, "error", []);
      expect(report.verdict).toBe("conformant");
    });
  });
}

/** Every check of either profile, once. */
export async function allChecks() {
  const checks = [...(await listChecks("allternit")), ...(await listChecks("mcp"))];
  return [...new Map(checks.map((check) => [check.id, check])).values()];
}
