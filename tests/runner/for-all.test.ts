import { setImmediate as tick } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { cannotJudge, ensure, fail, NoAnswer } from "../../runner/outcomes.js";
import { groupOf, resultOf, runGroups } from "./run-checks.js";

const random = fc.noBias(fc.nat());

async function tryInputs(inputs, judge = () => {}, context = {}) {
  const tried = [];
  const result = await resultOf(
    ({ forAll, record }) =>
      forAll(inputs, async (value) => {
        tried.push(value);
        record({ kind: "log", label: "Sent", text: `${value}` });
        judge(value, tried.length);
      }),
    context,
  );
  return { tried, result };
}

test("boundaries come first and in order, then the random inputs", async () => {
  const { tried } = await tryInputs({ boundaries: [-1, -2], random, runs: 3 });
  expect(tried.slice(0, 2)).toEqual([-1, -2]);
  expect(tried).toHaveLength(5);
});

test("--thorough adds inputs after the usual ones", async () => {
  const usual = await tryInputs({ random });
  const thorough = await tryInputs({ random }, undefined, { options: { thorough: true } });
  expect([usual.tried.length, thorough.tried.length]).toEqual([8, 200]);
  expect(thorough.tried.slice(0, 8)).toEqual(usual.tried);
});

test("a failing boundary that the random inputs could never be is reported as it is", async () => {
  const { result } = await tryInputs({ boundaries: ["edge"], random }, (value) => fail(`Refused ${value}.`));
  expect(result.message).toBe("Refused edge.");
});

test("a failure is shrunk, and carries only the smallest input's evidence", async () => {
  const { result } = await tryInputs({ random }, (value) => ensure(value < 1000, `Refused ${value}.`));
  expect(result).toMatchObject({
    message: "Refused 1000.",
    evidence: [
      { kind: "log", text: "1000" },
      { kind: "input", text: "1000" },
    ],
  });
});

test("shrinking sends a bounded number of requests", async () => {
  const lists = fc.array(random, { minLength: 300, maxLength: 300 });
  const { tried } = await tryInputs({ random: lists }, (list) => ensure(list.includes(0), "No zero."));
  expect(tried).toHaveLength(201);
});

test("a hang is not shrunk, since each try would wait again", async () => {
  const { tried, result } = await tryInputs({ random }, () => {
    throw new NoAnswer("No answer.");
  });
  expect([tried.length, result.outcome]).toEqual([1, "fail"]);
});

test("a target that is lost during shrinking leaves the failure standing", async () => {
  const judge = (_value, count) => (count === 1 ? fail("Wrong.") : cannotJudge("Down."));
  const { tried, result } = await tryInputs({ random }, judge);
  expect([tried.length, result.outcome, result.message]).toEqual([2, "fail", "Wrong."]);
});

test("an interrupted property is no pass", async () => {
  const interruption = new AbortController();
  const { result } = await tryInputs({ random }, () => interruption.abort(), { signal: interruption.signal });
  expect(result.outcome).toBe("error");
});

async function drawn(ids, options) {
  const inputs = Object.fromEntries(ids.map((id) => [id, []]));
  const checkOf = (id) => [id, ({ forAll }) => forAll({ random }, (value) => tick(inputs[id].push(value)))];
  const { seed } = await runGroups([groupOf(Object.fromEntries(ids.map(checkOf)))], { options });
  return { seed, inputs };
}

test("inputs depend on the seed and the check's id, not on concurrency or the other checks", async () => {
  const { inputs } = await drawn(["a", "b", "c"], { seed: 1 });
  expect((await drawn(["a", "b", "c"], { seed: 1, concurrency: 1 })).inputs).toEqual(inputs);
  expect((await drawn(["b"], { seed: 1 })).inputs.b).toEqual(inputs.b);
  expect((await drawn(["b"], { seed: 2 })).inputs.b).not.toEqual(inputs.b);
  expect(inputs.a).not.toEqual(inputs.b);
});

test("--seed random records a seed that replays the run", async () => {
  const explored = await drawn(["a"], { seed: "random" });
  expect(await drawn(["a"], { seed: explored.seed })).toEqual(explored);
});
