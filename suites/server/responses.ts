// What JSON-RPC asks of every response.
import { requestIds, UNKNOWN_VERSION } from "../../generators/protocol.js";
import { cannotJudge, ensure } from "../../runner/outcomes.js";
import { RpcError } from "../../spec/generated/json-rpc.js";
import { ERROR, HEADER } from "../../spec/protocol.js";
import type { RpcReply } from "../../targets/mcp/reply.js";
import { expectResult, expectShape, expectStatus, quote } from "../shared/expect.js";
import { check, type EndpointCheck, inBothEras } from "../shared/protocol-check.js";
import { UNKNOWN_METHOD } from "./calls.js";
import { judgeReplies } from "./replies.js";

const RESERVED_CODES = { lowest: -32099, highest: ERROR.headerMismatch, defined: [-32020, -32021, -32022] };

function expectEcho({ method, message, sentId, error }: RpcReply): void {
  const actual = message?.id;
  const answer = error ? `error ${quote(error.code)}` : "result";
  ensure(
    actual === sentId,
    `${method} with id ${quote(sentId)} got its ${answer} with ${actual === undefined ? "no id" : `id ${quote(actual)}`}.`,
    {
      expected: quote(sentId),
      actual: quote(actual),
    },
  );
}

const envelope = inBothEras((era) => ({
  id: "server.jsonrpc.envelope",
  requirement: "server.jsonrpc.envelope",
  run: (tools) =>
    judgeReplies(
      tools,
      era,
      ({ message }) => message,
      ({ method, message = {}, isUtf8 }) => {
        ensure(
          message.jsonrpc === "2.0",
          `The response to ${method} has ${quote(message.jsonrpc)} as jsonrpc, and not "2.0".`,
        );
        ensure(
          !("result" in message && "error" in message),
          `The response to ${method} has both result and error.`,
        );
        ensure(isUtf8, `The response to ${method} is not valid UTF-8.`);
      },
    ),
}));

const errorObject = inBothEras((era) => ({
  id: "server.jsonrpc.error-object",
  requirement: "server.jsonrpc.error-object",
  run: (tools) =>
    judgeReplies(
      tools,
      era,
      ({ message }) => message?.error,
      ({ method, message }) => {
        expectShape(RpcError, message?.error, `The error for ${method}`);
      },
    ),
}));

const idOfResult = inBothEras((era) => ({
  id: "server.jsonrpc.id-of-result",
  requirement: "server.jsonrpc.id",
  async run(tools) {
    const { endpoint, forAll } = tools;
    const { plain } = await endpoint.support(era);
    await judgeReplies(tools, era, ({ result }) => result, expectEcho);
    await forAll(requestIds, async (id) => {
      // An id may be used only once in a session.
      const reply = await endpoint.send(await endpoint.ownDialect(era), plain, { id });
      expectResult(reply, `${plain.method} with id ${quote(id)}`);
      expectEcho(reply);
    });
  },
}));

const idOfError = inBothEras((era) => ({
  id: "server.jsonrpc.id-of-error",
  requirement: "server.jsonrpc.id",
  async run(tools) {
    const { endpoint } = tools;
    await judgeReplies(tools, era, ({ error }) => error, expectEcho);
    const dialect = await endpoint.ownDialect(era);
    for (const id of [0, "", "0"]) {
      const reply = await endpoint.send(dialect, UNKNOWN_METHOD, { id });
      if (reply.error) expectEcho(reply);
    }
  },
}));

const idOfRefusal = check({
  id: "server.jsonrpc.id-of-refusal",
  requirement: "server.jsonrpc.id",
  era: "modern",
  async run({ endpoint }) {
    const { plain } = await endpoint.support("modern");
    const refusals = [
      await endpoint.send({ era: "modern", version: UNKNOWN_VERSION }, plain),
      await endpoint.plain("modern", { headers: { [HEADER.method]: "tools/other" } }),
    ].filter(({ error }) => error);
    if (refusals.length === 0)
      cannotJudge("Neither an unknown version nor a mismatched header got a JSON-RPC error.");
    for (const reply of refusals) expectEcho(reply);
  },
});

const statusOk = inBothEras((era) => ({
  id: "server.status.ok",
  requirement: "server.status.ok",
  run: (tools) =>
    judgeReplies(
      tools,
      era,
      ({ result }) => result,
      (reply) => expectStatus(reply, [200], reply.method),
    ),
}));

const reservedCodes = check({
  id: "server.errors.reserved-codes",
  requirement: "server.errors.reserved-codes",
  era: "modern",
  run: (tools) =>
    judgeReplies(
      tools,
      "modern",
      ({ error }) => error,
      ({ method, error }) => {
        const code = Number(error?.code);
        const isReserved = code >= RESERVED_CODES.lowest && code <= RESERVED_CODES.highest;
        ensure(
          !isReserved || RESERVED_CODES.defined.includes(code),
          `${method} got error ${code}, which MCP reserves and has not defined.`,
        );
      },
    ),
});

export const responseChecks: EndpointCheck[] = [
  ...envelope,
  ...errorObject,
  ...idOfResult,
  ...idOfError,
  idOfRefusal,
  ...statusOk,
  reservedCodes,
];
