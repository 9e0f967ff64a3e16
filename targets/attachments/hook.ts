import type { CheckContext } from "../../runner/check.js";
import { cannotJudge } from "../../runner/outcomes.js";
import { Holdings, type HookRequest } from "../../spec/generated/attachments.js";
import { runCommand } from "../../support/command.js";
import { messageOf } from "../../support/errors.js";
import { parseJson } from "../../support/json.js";

/** Runs `--connector-hook`. Its trouble is the operator's, and never the host's failure. */
export async function callHook(
  { settings, signal, record }: CheckContext,
  request: HookRequest,
): Promise<Holdings> {
  const { connectorHook = "", env, timeoutMs } = settings;
  const input = JSON.stringify(request);
  const output = await runCommand(connectorHook, { input: `${input}\n`, env, timeoutMs, signal }).catch(
    (error) => {
      signal.throwIfAborted();
      return cannotJudge(`--connector-hook ${messageOf(error)}`);
    },
  );
  record({ kind: "log", label: `--connector-hook, given ${input}`, text: output });
  const holdings = parseJson(output.trim());
  return Holdings.is(holdings)
    ? holdings
    : cannotJudge(`--connector-hook: ${Holdings.problem(holdings, "its output")}.`);
}
