import { expect, test } from "vitest";
import { diffReports, isLoss } from "../../reports/diff.js";
import { reportOf, result } from "../reports/sample.js";
import { cli } from "../support/cli.js";
import { scratchFiles } from "../support/files.js";

const reportWith = (outcome, level = "MUST") =>
  reportOf(outcome ? [result("server.a", outcome, { level })] : []);

test.for([
  ["pass", "fail", "regression", true],
  ["pass", "error", "unjudged", true],
  ["pass", "untested", "unjudged", true],
  ["pass", "inapplicable", "unjudged", true],
  ["pass", undefined, "unjudged", true],
  ["fail", "pass", "fixed", false],
  ["fail", "untested", "unjudged", false],
  ["untested", "fail", "newFailure", false],
  [undefined, "pass", "nowJudged", false],
])("%s to %s is %s", ([before, after, kind, loses]) => {
  const [difference] = diffReports(reportWith(before), reportWith(after));
  expect([difference.kind, isLoss(difference)]).toEqual([kind, loses]);
});

test("a SHOULD that regresses is no loss, but a MUST cannot escape by becoming one", () => {
  const failed = reportWith("fail", "SHOULD");
  expect(diffReports(reportWith("pass", "SHOULD"), failed).map(isLoss)).toEqual([false]);
  expect(diffReports(reportWith("pass"), failed).map(isLoss)).toEqual([true]);
});

test("the command lists each change, and exits 1 only for a lost MUST", async () => {
  const older = reportOf([result("server.a", "pass"), result("server.b", "fail"), result("view.c", "pass")]);
  const newer = reportOf(
    [result("server.a", "fail", { message: "Got \x1b[2J" }), result("server.b", "pass")],
    { seed: 8 },
  );
  const cwd = scratchFiles({ "old.json": JSON.stringify(older), "new/report.json": JSON.stringify(newer) })();
  expect(await cli(["diff", "old.json", "new"], { cwd })).toMatchObject({
    code: 1,
    stdout: `Fixed (1)
  MUST  server.b (fail → pass)

No longer judged (1)
  MUST  view.c (pass → not run)

Regressions (1)
  MUST  server.a (pass → fail): Got \\u001b[2J

The runs differ in seed: 7 → 8.
Not conformant → Not conformant: 2 passing MUSTs lost.
`,
  });
  expect((await cli(["diff", "old.json", "old.json"], { cwd })).code).toBe(0);
});
