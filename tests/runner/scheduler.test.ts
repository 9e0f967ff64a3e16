import { setImmediate as tick } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Scheduler } from "../../runner/scheduler.js";
import { latch } from "./run-checks.js";

/** Queues jobs that end when the test says so. */
function queue(concurrency, jobs) {
  const scheduler = new Scheduler(concurrency);
  const running = new Map();
  const usualLane = {};
  for (const [name, { lane = usualLane, ...locks }] of Object.entries(jobs)) {
    scheduler.run(lane, locks, async () => {
      const end = latch();
      running.set(name, end.open);
      await end.opened;
      running.delete(name);
    });
  }
  return async (...ending) => {
    await tick();
    for (const name of ending) running.get(name)();
    await tick();
    return [...running.keys()];
  };
}

test("no more jobs run than the concurrency allows, in the order given", async () => {
  const runningAfter = queue(2, { a: {}, b: {}, c: {}, d: {} });
  expect(await runningAfter()).toEqual(["a", "b"]);
  expect(await runningAfter("a")).toEqual(["b", "c"]);
});

test("an exclusive job waits for every sharer, while unrelated jobs pass it", async () => {
  const reads = { shared: ["tools"] };
  const runningAfter = queue(9, { a: reads, b: reads, write: { exclusive: ["tools"] }, other: {} });
  expect(await runningAfter()).toEqual(["a", "b", "other"]);
  expect(await runningAfter("a")).toEqual(["b", "other"]);
  expect(await runningAfter("b")).toEqual(["other", "write"]);
});

test("a lock holds across lanes", async () => {
  const runningAfter = queue(9, { a: { lane: {}, exclusive: ["x"] }, b: { lane: {}, shared: ["x"] } });
  expect(await runningAfter()).toEqual(["a"]);
  expect(await runningAfter("a")).toEqual(["b"]);
});

test("a full lane does not hold up another", async () => {
  const lane = { parallel: 1 };
  const runningAfter = queue(9, { a: { lane }, b: { lane }, c: {} });
  expect(await runningAfter()).toEqual(["a", "c"]);
});

test("a free place goes to the least busy lane", async () => {
  const runningAfter = queue(2, { a: {}, b: {}, c: {}, late: { lane: {} } });
  expect(await runningAfter("a")).toEqual(["b", "late"]);
});

test("a job that throws gives up its locks", async () => {
  const scheduler = new Scheduler(1);
  const locks = { exclusive: ["x"] };
  const broken = scheduler.run({}, locks, () => Promise.reject(new Error("broken")));
  const next = scheduler.run({}, locks, async () => "ran");
  await expect(broken).rejects.toThrow("broken");
  expect(await next).toBe("ran");
});

test("any mix of locks ends, and never shares what is held exclusively", async () => {
  const names = fc.subarray(["x", "y", "z"]);
  const jobs = fc.array(fc.record({ exclusive: names, shared: names, lane: fc.nat(1), turns: fc.nat(2) }));
  const property = fc.asyncProperty(jobs, fc.integer({ min: 1, max: 4 }), async (list, concurrency) => {
    const scheduler = new Scheduler(concurrency);
    const lanes = [{}, { parallel: 2 }];
    const running = new Set();
    const overlaps = (a, b) => a.exclusive.some((name) => [...b.exclusive, ...b.shared].includes(name));
    const work = async (job) => {
      expect([...running].filter((other) => overlaps(job, other) || overlaps(other, job))).toEqual([]);
      expect(running.add(job).size).toBeLessThanOrEqual(concurrency);
      for (let turn = 0; turn < job.turns; turn++) await tick();
      running.delete(job);
    };
    await Promise.all(list.map((job) => scheduler.run(lanes[job.lane], job, () => work(job))));
  });
  await fc.assert(property, { seed: 7 });
});
