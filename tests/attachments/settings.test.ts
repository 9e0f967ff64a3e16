// A mistake in the operator's settings is named as such, and is never the host's failure.
import { expect, onTestFinished, test } from "vitest";
import { run } from "../../library/run.js";
import { inClass, on, runAttachments, runThroughTunnel, stubsTest } from "../support/attachments.js";
import { idsWith } from "../support/faults.js";
import { startApi } from "../support/tamper.js";

async function runWith(change) {
  const api = await startApi();
  onTestFinished(api.close);
  const { options, env } = change(api);
  return run({ ...api.options, class: ["attachments"], ...options }, { env: { ...api.env, ...env } });
}

const saying = (outcome, text) => ({ outcome, message: expect.stringContaining(text) });

test("nothing is attached under a native prefix without --allow-effects", async () => {
  const ids = [];
  const listening = on("POST /servers", ({ message }, next) => ids.push(message.id) && next());
  const report = await runAttachments([listening], { allowEffects: false, only: inClass(["dispatch"]) });
  expect(idsWith(report, "untested")).toEqual(
    inClass(["dispatch.attached-first", "dispatch.same-namespace"]),
  );
  expect(new Set(ids.map((id) => id.replace(/[0-9a-f]{12}$/, "")))).toEqual(new Set(["mcp-conformance-"]));
});

test("a connection test that reaches no probe is not blamed for a loopback URL or a broken tunnel", async () => {
  const only = inClass(["test"]);
  const local = await runAttachments([stubsTest], { only });
  expect(local.results).toMatchObject([saying("untested", "--public-url")]);
  const broken = await runThroughTunnel(stubsTest, only, { works: false });
  expect(broken.results).toMatchObject([saying("error", "Does --public-url lead to --listen?")]);
});

test("a wrong mount makes the run incomplete, and says so", async () => {
  const report = await runWith(({ options }) => ({ options: { attachments: options.server } }));
  expect(report.verdict).toBe("incomplete");
  expect(report.results[0]).toMatchObject(saying("error", "Is that the /mcp mount"));
});

test.for([
  ["the first user's", (env) => env.ALLTERNIT_TOKEN, "is the same as ALLTERNIT_TOKEN"],
  ["refused", () => "expired", "with ALLTERNIT_OTHER_TOKEN failed"],
])("a second token that is %s is an error", async ([, tokenOf, text]) => {
  const options = { only: inClass(["connectors.delete-foreign"]) };
  const report = await runWith(({ env }) => ({ options, env: { ALLTERNIT_OTHER_TOKEN: tokenOf(env) } }));
  expect(report.results).toMatchObject([saying("error", text)]);
});

test.for([
  ["is absent", undefined, saying("untested", "--connector-hook")],
  ["fails", "echo no database >&2; exit 4", saying("error", "exited with 4. no database")],
  ["prints something else", "echo 3", saying("error", "its output must be object")],
  [
    "seeds no token",
    `echo '{"subscriptions":1,"tokens":0,"bindings":1}'`,
    saying("untested", "seeds tokens"),
  ],
])("a hook that %s", async ([, connectorHook, result]) => {
  const report = await runAttachments([], { connectorHook, only: inClass(["cascade.tokens"]) });
  expect(report.results).toMatchObject([result]);
});
