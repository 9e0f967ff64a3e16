import { describe, expect, test, vi } from "vitest";
import { EVIDENCE_LIMITS } from "../../runner/evidence.js";
import { cannotJudge, fail, inapplicable, prerequisite, untested } from "../../runner/outcomes.js";
import { groupOf, resultOf, runGroups } from "./run-checks.js";

const log = (text) => ({ kind: "log", label: "Log", text });

test.for([
  ["pass", "", () => {}],
  ["fail", "Wrong.", () => fail("Wrong.")],
  ["inapplicable", "No tools.", () => inapplicable("No tools.")],
  ["untested", "No hook.", () => untested("No hook.")],
  ["error", "Down.", () => cannotJudge("Down.")],
  ["error", "The control failed. Wrong.", () => prerequisite("The control", async () => fail("Wrong."))],
  ["error", "The suite itself failed, which is a bug in it: oops", () => Promise.reject(new Error("oops"))],
])("a check ends as %s with %j", async ([outcome, message, end]) => {
  const result = await resultOf(async ({ record }) => {
    record(log("seen"));
    await end();
  });
  const isProblem = outcome === "fail" || outcome === "error";
  expect(result).toMatchObject({ outcome, message, evidence: isProblem ? [log("seen")] : [] });
  expect(result.replay).toBe(isProblem ? "replay only" : undefined);
});

test("a failure keeps the latest evidence, and what can still be gathered", async () => {
  const { evidence } = await resultOf(async ({ record, onFailure }) => {
    for (let n = 1; n <= 20; n++) record(log(`${n}`));
    onFailure(() => Promise.reject(new Error("The tab crashed.")));
    onFailure(() => [log("gathered")]);
    fail("Wrong.");
  });
  expect(evidence).toHaveLength(EVIDENCE_LIMITS.items + 1);
  expect(evidence.slice(-2)).toEqual([log("20"), log("gathered")]);
});

test("results come in the plan's order, whichever check ends first", async () => {
  const ended = [];
  const checks = { slow: () => vi.waitUntil(() => ended.length > 0), quick: async () => {} };
  const { results } = await runGroups([groupOf(checks)], { onResult: ({ id }) => ended.push(id) });
  expect(ended).toEqual(["quick", "slow"]);
  expect(results.map(({ id }) => id)).toEqual(["slow", "quick"]);
});

describe("needs", () => {
  const check = { needs: ["trigger", "otherToken"], run: async () => {} };

  test("a check that lacks a setting names it, and its target is not opened", async () => {
    const open = vi.fn();
    const { results } = await runGroups([groupOf({ check }, { open })]);
    expect(results).toMatchObject([
      { outcome: "untested", message: "Needs --trigger and ALLTERNIT_OTHER_TOKEN." },
    ]);
    expect(open).not.toHaveBeenCalled();
  });

  test("it runs once it has them", async () => {
    const given = { options: { trigger: "emit" }, env: { ALLTERNIT_OTHER_TOKEN: "second-user" } };
    expect((await resultOf(check, given)).outcome).toBe("pass");
  });
});

describe("groups", () => {
  const passes = async () => {};

  test("a target that cannot be opened fails no rule, and leaves the other groups alone", async () => {
    const closed = vi.fn();
    const open = async ({ defer }) => {
      defer(closed);
      fail("No answer.");
    };
    const report = await runGroups([groupOf({ a: passes, b: passes }, { open }), groupOf({ c: passes })]);
    expect(report.results.map(({ outcome }) => outcome)).toEqual(["error", "error", "pass"]);
    expect(report.verdict).toBe("incomplete");
    expect(closed).toHaveBeenCalledOnce();
  });

  test("a shared value is made once, and outlives every group", async () => {
    const events = [];
    const make = async ({ defer }) => {
      events.push("made");
      defer(() => events.push("unmade"));
    };
    const open = async ({ share, defer }) => {
      await share(make);
      defer(() => events.push("closed"));
      return () => ({});
    };
    await runGroups([groupOf({ a: passes }, { open }), groupOf({ b: passes }, { open })]);
    expect(events).toEqual(["made", "closed", "closed", "unmade"]);
  });
});
