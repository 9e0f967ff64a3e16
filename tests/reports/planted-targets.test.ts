import { describe, onTestFinished, test } from "vitest";
import { onReply, startApi } from "../support/tamper.js";
import { MARKUP } from "./planted.js";
import { expectCleanOutputs, poisoned, poisonFor } from "./planted-run.js";

// Without these a target would not get past its greeting, and no check would read the rest.
const ENVELOPE = ["jsonrpc", "id", "protocolVersion", "supportedVersions", "resultType"];
const isGreeting = ({ method }, { json }) =>
  ["initialize", "server/discover"].includes(method) && json?.result;

/** Ways to poison a reply, given the poison and its printable form for headers. */
const HTTP_POISONINGS = {
  "every string of every reply": (reply, _request, poison) => {
    reply.json = poisoned(reply.json, poison, ENVELOPE);
  },
  "ids, keys and cursors": (reply, request, poison) => {
    if (!reply.json || isGreeting(request, reply)) return;
    const result = reply.json.result && { ...reply.json.result, nextCursor: poison, resultType: poison };
    reply.json = { ...reply.json, result, [poison]: poison, ...(reply.json.error && { id: poison }) };
  },
  errors: (reply, request, poison) => {
    const error = { code: -32603, message: poison, data: poison };
    if (!isGreeting(request, reply)) reply.json = { jsonrpc: "2.0", id: request.message?.id, error };
  },
  "headers and pages of a proxy": (reply, request, poison, printable) => {
    const names = ["content-type", "location", "mcp-session-id", "www-authenticate", "set-cookie"];
    const headers = Object.fromEntries(names.map((name) => [name, printable]));
    return isGreeting(request, reply) ? undefined : { status: 302, headers, text: poison };
  },
  "the first reply": (_reply, _request, poison, printable) => ({
    status: 503,
    headers: { "content-type": printable },
    text: poison,
  }),
};

describe.for(Object.entries(HTTP_POISONINGS))("poison in %s", ([, poisoning]) => {
  test("of an API host is inert or absent in every output", async () => {
    const api = await startApi(
      onReply((reply, request) => poisoning(reply, request, poisonFor(api.env), poisonFor(api.env, MARKUP))),
    );
    onTestFinished(api.close);
    await expectCleanOutputs(api.options, api.env, ["server", "catalog", "internal"]);
  });
});
