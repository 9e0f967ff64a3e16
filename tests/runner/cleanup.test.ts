import { once } from "node:events";
import { setImmediate as tick } from "node:timers/promises";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { fail } from "../../runner/outcomes.js";
import { listen } from "../../support/listen.js";
import { HttpClient } from "../../targets/http/client.js";
import { groupOf, latch, resultOf, runGroups } from "./run-checks.js";

const never = () => new Promise(() => {});
const breaks = () => Promise.reject(new Error("Still there."));

describe("defer", () => {
  test("runs last first after a failure, past a clean-up that breaks", async () => {
    const removed = [];
    const result = await resultOf(async ({ defer }) => {
      defer(() => removed.push("first"));
      defer(breaks);
      defer(() => removed.push("last"));
      fail("Wrong.", { expected: 1 });
    });
    expect(removed).toEqual(["last", "first"]);
    expect(result).toMatchObject({
      outcome: "fail",
      message: "Wrong. Clean-up failed: Still there.",
      expected: "1",
    });
  });

  test("a check that leaves something behind does not pass", async () => {
    expect(await resultOf(async ({ defer }) => defer(breaks))).toMatchObject({
      outcome: "error",
      message: "Clean-up failed: Still there.",
    });
  });

  test("a group that leaves something behind warns", async () => {
    const onWarning = vi.fn();
    const open = async ({ defer }) => {
      defer(breaks);
      return () => ({});
    };
    await runGroups([groupOf({ a: async () => {} }, { open })], { onWarning });
    expect(onWarning.mock.calls).toEqual([["Clean-up failed: Still there."]]);
  });

  test("clean-up is still sent to a target that the run has given up on", async ({ onTestFinished }) => {
    const methods = [];
    const server = await listen(({ method }, response) => {
      methods.push(method);
      response.writeHead(method === "DELETE" ? 204 : 429, { "retry-after": "3600" }).end();
    });
    onTestFinished(server.close);
    const open = async (session) => {
      const client = new HttpClient(session);
      session.defer(() => client.send({ method: "DELETE", url: server.origin, effect: "removes" }, session));
      return (context) => ({ send: () => client.send({ method: "GET", url: server.origin }, context) });
    };
    const { verdict } = await runGroups([groupOf({ a: ({ send }) => send() }, { open })]);
    expect([verdict, ...methods]).toEqual(["incomplete", "GET", "DELETE"]);
  });

  test("an exclusive lock is held until clean-up has ended", async () => {
    const events = [];
    const attach = async ({ defer }) => defer(() => tick().then(() => events.push("detached")));
    const list = async () => events.push("listed");
    await runGroups([groupOf({ a: { exclusive: ["x"], run: attach }, b: { shared: ["x"], run: list } })]);
    expect(events).toEqual(["detached", "listed"]);
  });
});

describe("Ctrl-C", () => {
  test("keeps what was judged, starts nothing more, and removes even what was still being made", async () => {
    const interruption = new AbortController();
    const [removed, queued] = [vi.fn(), vi.fn()];
    const creating = async ({ signal, defer }) => {
      interruption.abort();
      await once(signal, "abort");
      await tick();
      defer(removed);
    };
    const report = await runGroups([groupOf({ done: async () => {}, creating, queued })], {
      options: { concurrency: 1 },
      signal: interruption.signal,
    });
    const interrupted = { outcome: "error", message: "The run was interrupted." };
    expect(report.results).toMatchObject([{ outcome: "pass" }, interrupted, interrupted]);
    expect(report).toMatchObject({ interrupted: true, verdict: "incomplete" });
    expect(removed).toHaveBeenCalledOnce();
    expect(queued).not.toHaveBeenCalled();
  });

  test("before the run opens no target", async () => {
    const open = vi.fn();
    const report = await runGroups([groupOf({ a: never }, { open })], { signal: AbortSignal.abort() });
    expect(report.verdict).toBe("incomplete");
    expect(open).not.toHaveBeenCalled();
  });
});

describe("deadlines", () => {
  beforeEach(() => vi.useFakeTimers());
  afterEach(() => vi.useRealTimers());

  async function afterEveryTimer(result) {
    await vi.runAllTimersAsync();
    return result;
  }

  test.for([
    [180, {}, 0],
    [60, { timeout: 1 }, 0],
    [600, { timeout: 1, thorough: true }, 0],
    [90, { timeout: 1 }, 30],
  ])("a check that hangs is an error after %i s with %j", async ([seconds, options, waitsSeconds]) => {
    const removed = latch();
    const run = ({ defer }) => never(defer(removed.open));
    expect(await afterEveryTimer(resultOf({ waitsSeconds, run }, { options }))).toMatchObject({
      outcome: "error",
      message: `The check did not finish within ${seconds} s.`,
    });
    await removed.opened;
  });

  test("a clean-up that hangs does not hang the run", async () => {
    const { message } = await afterEveryTimer(resultOf(async ({ defer }) => defer(never)));
    expect(message).toBe("Clean-up failed: It did not finish within 120 s.");
  });

  test("evidence that never comes does not change a failure", async () => {
    const run = async ({ onFailure }) => {
      onFailure(never);
      fail("Wrong.");
    };
    expect((await afterEveryTimer(resultOf(run))).outcome).toBe("fail");
  });
});
