// Each takes `sent`, which says what was sent and completes "… got HTTP 200". It defaults to the method.
import { ensure, fail } from "../../runner/outcomes.js";
import type { Shape } from "../../spec/shape.js";
import type { JsonObject } from "../../support/json.js";
import type { HttpReply } from "../../targets/http/reply.js";
import { type RpcReply, summarize } from "../../targets/mcp/reply.js";

export function reject(reply: HttpReply, sent: string, expected: string): never {
  const actual = summarize(reply);
  return fail(`${sent} got ${actual}, and not ${expected}.`, { expected, actual });
}

export function expectResult(reply: RpcReply, sent = reply.method): JsonObject {
  return reply.result ?? reject(reply, sent, "a result");
}

/** Any code passes when none is given. A server error is never a correct refusal. */
export function expectError(reply: RpcReply, codes: readonly number[], sent = reply.method): JsonObject {
  const { error, status } = reply;
  const expected = codes.length > 0 ? `error ${codes.join(" or ")}` : "a JSON-RPC error";
  if (!error || (codes.length > 0 && !codes.includes(Number(error.code)))) reject(reply, sent, expected);
  if (status >= 500) reject(reply, sent, `${expected} with a status below 500`);
  return error;
}

export function expectStatus(reply: HttpReply, statuses: readonly number[], sent: string): void {
  if (!statuses.includes(reply.status)) reject(reply, sent, `HTTP ${statuses.join(" or ")}`);
}

/** Served or refused, where a ruling allows either. */
export function expectAnswer(reply: RpcReply, sent = reply.method): void {
  if (reply.status >= 500 || !(reply.result ?? reply.error))
    reject(reply, sent, "a result or a JSON-RPC error");
}

export function isRefusal({ status, error }: RpcReply): boolean {
  return status < 500 && (status >= 400 || error !== undefined);
}

export function expectRefusal(reply: RpcReply, sent = reply.method): void {
  if (!isRefusal(reply)) reject(reply, sent, "an HTTP 4xx or a JSON-RPC error");
}

export function expectShape<Value>(shape: Shape<Value>, value: unknown, subject: string): Value {
  ensure(shape.is(value), `${shape.problem(value, subject)}.`);
  return value;
}

/** A value as it reads inside a message. */
export function quote(value: unknown): string {
  return JSON.stringify(value) ?? "nothing";
}
