// What the operator gives is used with care, and a mistake in it is never the host's failure.
import { expect, onTestFinished, test } from "vitest";
import { run } from "../../library/run.js";
import { startApi } from "../support/tamper.js";

const expiringIn = (seconds) =>
  `e30.${Buffer.from(JSON.stringify({ exp: Date.now() / 1000 + seconds })).toString("base64url")}.c2ln`;

test.for([
  ["absent", () => undefined, "untested"],
  ["still valid", (env) => env.ALLTERNIT_OTHER_TOKEN, "error"],
  ["within a host's leeway", () => expiringIn(-60), "error"],
  ["opaque", () => "an-opaque-token", "pass"],
])("an expired token that is %s", async ([, tokenOf, outcome]) => {
  const api = await startApi();
  onTestFinished(api.close);
  const env = { ...api.env, ALLTERNIT_EXPIRED_TOKEN: tokenOf(api.env) };
  const report = await run({ ...api.options, only: ["server.auth.expired-token"] }, { env });
  expect(report.results).toMatchObject([{ outcome }, { outcome }]);
});

test("a named tool is called once an era, and only on --server", async () => {
  const calls = [];
  const api = await startApi((request, next) => {
    if (request.params.name === "list_runs") calls.push(`${request.url.pathname} ${request.era}`);
    return next();
  });
  onTestFinished(api.close);
  await run({ ...api.options, only: ["server.tools.call", "{server,internal}.modern"] }, { env: api.env });
  expect(calls.sort()).toEqual(["/mcp/server legacy", "/mcp/server modern"]);
});
