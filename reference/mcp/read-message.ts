import { RpcRequest } from "../../spec/generated/json-rpc.js";
import { ERROR } from "../../spec/protocol.js";
import { isJsonObject, nestsDeeperThan, parseJson } from "../../support/json.js";
import { RpcFailure } from "./failure.js";

export const REQUEST_LIMITS = { bytes: 4 * 1024 * 1024, nesting: 64 } as const;

/** The request in a body, or the response that refuses it. */
export function readMessage(body: string): RpcRequest | Response {
  const json = parseJson(body);
  const { id } = isJsonObject(json) ? json : {};
  const refuse = (code: number, message: string): Response =>
    new RpcFailure(code, message, { status: 400 }).toResponse(
      ["string", "number"].includes(typeof id) ? id : null,
    );

  if (json === undefined) return refuse(ERROR.parseError, "Parse error: the body is not JSON");
  if (nestsDeeperThan(REQUEST_LIMITS.nesting, json)) {
    return refuse(ERROR.invalidRequest, `Invalid request: nested more than ${REQUEST_LIMITS.nesting} deep`);
  }
  if (RpcRequest.is(json)) return json;
  return refuse(ERROR.invalidRequest, `Invalid request: ${RpcRequest.problem(json, "the body")}`);
}
