import type { RpcRequest } from "../../spec/generated/json-rpc.js";
import { ERROR, HEADER } from "../../spec/protocol.js";
import { RpcFailure } from "./failure.js";

const BASE64_FORM = /^=\?base64\?([A-Za-z0-9+/]*={0,2})\?=$/;

/** `Mcp-Method` and `Mcp-Name` are optional, but must match the body when sent. */
export function checkMirroredHeaders(headers: Headers, { method, params }: RpcRequest): void {
  requireMatch(HEADER.method, headers.get(HEADER.method), method);
  const name = method === "resources/read" ? params?.uri : (params?.name ?? params?.uri);
  if (typeof name === "string") requireMatch(HEADER.name, decode(headers.get(HEADER.name)), name);
}

export function requireMatch(header: string, sent: string | null, inBody: unknown): void {
  if (sent === null || sent === inBody) return;
  throw new RpcFailure(ERROR.headerMismatch, `${header} does not match the body`, { status: 400 });
}

function decode(value: string | null): string | null {
  const encoded = BASE64_FORM.exec(value ?? "")?.[1];
  return encoded === undefined ? value : Buffer.from(encoded, "base64").toString();
}
