import { isJsonObject, type JsonObject } from "../../support/json.js";
import { type HttpReply, parseReplyJson } from "../http/reply.js";

const LONGEST_QUOTE = 200;

/** Read leniently, so that a flaw in the envelope fails only the check that is about the envelope. */
export interface RpcReply extends HttpReply {
  /** The method that was called. */
  method: string;
  sentId: unknown;
  /** The JSON-RPC response, from a JSON body or an event stream. */
  message?: JsonObject;
  /** Present when the response has a result that is an object. */
  result?: JsonObject;
  error?: JsonObject;
}

export function isResponse(value: unknown): value is JsonObject {
  return isJsonObject(value) && ("result" in value || "error" in value);
}

/** The JSON of a reply: its body, or each event of its stream. */
export function payloadsOf({ json, events }: HttpReply): unknown[] {
  return [json, ...events.map(({ data }) => parseReplyJson(data))].filter((each) => each !== undefined);
}

export function toRpcReply(http: HttpReply, method: string, sentId: unknown): RpcReply {
  const message = payloadsOf(http).find(isResponse);
  const error = isJsonObject(message?.error) ? message.error : undefined;
  const result = !error && isJsonObject(message?.result) ? message.result : undefined;
  return { ...http, method, sentId, message, result, error };
}

/** Completes "It got …". Long text is left to the evidence, where a secret is masked before it is cut. */
export function summarize(reply: HttpReply & Partial<RpcReply>): string {
  const { status, error, result, message, mediaType, text, headers } = reply;
  if (error) {
    const said = JSON.stringify(error.message) ?? "";
    const quoted = said && said.length <= LONGEST_QUOTE ? ` ${said}` : "";
    return `HTTP ${status} with error ${JSON.stringify(error.code)}${quoted}`;
  }
  if (result) return `HTTP ${status} with a result${result.isError === true ? " marked isError" : ""}`;
  if (message && "result" in message) return `HTTP ${status} with a result that is no object`;
  if (text === "") return `HTTP ${status} with no body`;
  const body = `HTTP ${status} with a body of ${mediaType || "no stated type"}`;
  if (headers["content-encoding"]) return `${body}, encoded as ${headers["content-encoding"]} unasked`;
  return reply.isUtf8 ? body : `${body} that is not UTF-8`;
}
