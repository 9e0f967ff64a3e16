import { describe, expect, test } from "vitest";
import { openBaseline } from "../../library/baseline/open.js";
import { listChecks } from "../../library/claim.js";
import { renderTerminal } from "../../reports/terminal.js";
import { exitCodeOf } from "../../runner/gate.js";
import { reportOf, result } from "../reports/sample.js";
import { scratchFiles } from "../support/files.js";

const [A, B, C] = (await listChecks("allternit", ["server"])).map(({ id }) => id);

async function gate(ids, results, rules = {}) {
  const failures = Object.fromEntries(ids.map((id) => [id, `Why ${id} is known`]));
  const path = scratchFiles({ "known.json": JSON.stringify({ failures }) })("known.json");
  const withBaseline = await openBaseline(path, false);
  return withBaseline(reportOf(results, rules));
}

const warning = (id) => result(id, "fail", { level: "SHOULD" });

describe("the exit code, and the words that explain it", () => {
  test.for([
    ["a known failure", [A], [result(A, "fail")], 0, "The gate passes, with 1 known failure"],
    [
      "a new failure",
      [A],
      [result(A, "fail"), result(B, "fail")],
      1,
      `Not in the baseline, and failing: ${B}.`,
    ],
    ["an entry that passes", [A], [result(A, "pass")], 1, `In the baseline, but passing now: ${A}.`],
    ["an unknown id", ["server.typo"], [result(A, "pass")], 1, "not the id of any check: server.typo."],
    ["an id of no class", ["sever.x"], [result(A, "pass")], 1, "not the id of any check: sever.x."],
    ["a pattern", ["server.*"], [result(A, "pass")], 1, "not the id of any check: server.*."],
    ["an error", [A], [result(A, "error"), result(B, "pass")], 3, `an error cannot be excused: ${A}.`],
    ["an error behind a known failure", [A], [result(A, "fail"), result(B, "error")], 3, "incomplete"],
    ["an entry of another class", ["view.any"], [result(A, "pass")], 0, "The gate passes"],
    ["an entry outside the filter", [C], [result(A, "pass")], 0, "The gate passes"],
    ["an untested entry", [B], [result(A, "pass"), result(B, "untested")], 0, "The gate passes"],
    ["a warning", [], [result(A, "pass"), warning(B)], 0, "The gate passes"],
  ])("%s", async ([, ids, results, code, words]) => {
    const report = await gate(ids, results);
    expect(exitCodeOf(report)).toBe(code);
    expect(renderTerminal(report)).toContain(words);
  });
});

test("under --strict a failed SHOULD needs an entry too", async () => {
  expect(exitCodeOf(await gate([], [warning(A)], { strict: true }))).toBe(1);
  expect(exitCodeOf(await gate([A], [warning(A)], { strict: true }))).toBe(0);
});

test("an interrupted run does not pass, though all its failures are known", async () => {
  expect(exitCodeOf(await gate([A], [result(A, "fail")], { interrupted: true }))).toBe(3);
});

test("a known failure keeps its outcome and the verdict, and is shown with its reason", async () => {
  const report = await gate([A], [result(A, "fail")]);
  expect(report).toMatchObject({
    verdict: "not-conformant",
    results: [{ outcome: "fail" }],
    baseline: [{ id: A, reason: `Why ${A} is known`, state: "failing" }],
  });
  expect(renderTerminal(report)).toContain(`${A}: Why ${A} is known`);
});
