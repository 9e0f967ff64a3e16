import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "shlex";
import { describe, expect, test, vi } from "vitest";
import { run } from "../../library/run.js";
import { listen } from "../../support/listen.js";
import { scratchFolder, startCli } from "../support/cli.js";
import { idsWith } from "../support/faults.js";

const EMPTY = "package.zip.unreadable.no-bytes";
const AFTER = "package.zip.unreadable.signature-only";
const PATIENTLY = { timeout: 30_000, interval: 100 };

/** A process that has ended may wait a moment to be reaped. */
function isRunning(pid) {
  try {
    process.kill(Number(pid), 0);
    return !existsSync(`/proc/${pid}`) || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

function start(behaviour, onTestFinished, timeout = 60) {
  const folder = scratchFolder(onTestFinished);
  mkdirSync(`${folder}/tmp`);
  const importer = join([
    process.execPath,
    `${import.meta.dirname}/adapter.mjs`,
    behaviour,
    `${folder}/pids`,
  ]);
  const flags = ["--importer", importer, "--only", EMPTY, "--only", AFTER, "--timeout", String(timeout)];
  const { child, ended } = startCli(["run", ...flags, "--concurrency", "1", "--out", `${folder}/out`], {
    env: { TMPDIR: `${folder}/tmp` },
  });
  const finished = async () => {
    const { code, stdout, stderr } = await ended;
    expect(stdout + stderr).not.toMatch(/^\s+at /m);
    expect(readdirSync(`${folder}/tmp`)).toEqual([]);
    const pids = readFileSync(`${folder}/pids`, "utf8").trim().split("\n");
    await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), PATIENTLY);
    return { code, stdout, report: JSON.parse(readFileSync(`${folder}/out/report.json`, "utf8")) };
  };
  return { child, finished, isHanging: () => existsSync(`${folder}/pids.hanging`) };
}

describe.concurrent("an adapter", () => {
  test.for([
    ["crashes", /exited with 139/],
    ["crashes and leaves a child", /exited with 1 /],
    ["hangs", /no answer within 8 s/, 8],
    ["floods stderr", /no answer within 8 s/, 8],
    ["prints junk", /no JSON object: "Importing…"/],
    ["floods stdout", /over 32 MiB/],
    ["floods stdout with blank lines", /over 32 MiB/],
    ["floods stdout with lines", /no JSON object/],
    ["answers another id", /with the id \d/],
    ["answers no reply", /no import reply/],
    ["nests its answer", /nested more than 200 deep/],
  ] as const)(
    "that %s fails that case only, and nothing is left",
    async ([behaviour, message, timeout], { onTestFinished }) => {
      const { code, report } = await start(behaviour, onTestFinished, timeout).finished();
      expect(report.results).toMatchObject([
        { id: EMPTY, outcome: "fail", message: expect.stringMatching(message) },
        { id: AFTER, outcome: "pass" },
      ]);
      expect(code).toBe(1);
    },
  );

  test.for([
    ["exits at once", /ModuleNotFoundError/],
    ["never answers", /no answer within 5 s/, 5],
    ["speaks another protocol", /protocol must be 1/],
  ] as const)(
    "that %s makes the run incomplete",
    async ([behaviour, message, timeout], { onTestFinished }) => {
      const { code, stdout, report } = await start(behaviour, onTestFinished, timeout).finished();
      expect(idsWith(report, "error")).toEqual([EMPTY, AFTER]);
      expect(stdout).toMatch(message);
      expect(code).toBe(3);
    },
  );

  test("that outstays its stdin is ended, with its child", async ({ onTestFinished }) => {
    expect((await start("outstays", onTestFinished).finished()).code).toBe(0);
  });

  test.for(["SIGINT", "SIGTERM"] as const)(
    "that hangs is ended on %s",
    async (signal, { onTestFinished }) => {
      const { child, finished, isHanging } = start("hangs", onTestFinished);
      await vi.waitFor(() => expect(isHanging()).toBe(true), PATIENTLY);
      child.kill(signal);
      expect(await finished()).toMatchObject({ code: 3, report: { interrupted: true } });
    },
  );
});

test("after five minutes of hanging, an adapter is sent no more cases", async ({ onTestFinished }) => {
  const pids = `${scratchFolder()}/pids`;
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const importer = join([process.execPath, `${import.meta.dirname}/adapter.mjs`, "hangs", pids]);
  const running = run({ importer, only: [EMPTY, AFTER], timeout: 300, concurrency: 1 });
  await vi.waitFor(() => expect(existsSync(`${pids}.hanging`)).toBe(true), PATIENTLY);
  vi.advanceTimersByTime(300_000);
  expect((await running).results).toMatchObject([
    { id: EMPTY, outcome: "fail" },
    { id: AFTER, outcome: "error", message: expect.stringMatching(/hung for 300 s in all/) },
  ]);
});

test.for([
  [401, "", /ALLTERNIT_IMPORTER_TOKEN/],
  [404, "", /HTTP 404/],
  [200, "<html>Sign in</html>", /not JSON/],
] as const)("a URL that answers %i makes the run incomplete", async ([status, body, message]) => {
  const server = await listen((_, response) => response.writeHead(status).end(body));
  const report = await run({ importer: server.origin, only: [EMPTY] }, { env: {} }).finally(server.close);
  expect(report.results).toMatchObject([{ outcome: "error", message: expect.stringMatching(message) }]);
});
