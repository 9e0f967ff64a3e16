// A host refuses these before it reaches a method, often with other code than its usual errors have.
import { UNKNOWN_VERSION } from "../../generators/protocol.js";
import { prerequisite } from "../../runner/outcomes.js";
import type { Era } from "../../spec/generated/report.js";
import { HEADER } from "../../spec/protocol.js";
import type { Endpoint } from "../../targets/mcp/endpoint.js";
import type { RpcReply } from "../../targets/mcp/reply.js";

const UNREADABLE_BODIES = ["{", "{}"];

/** Several checks judge each of these replies. */
export async function sendText(endpoint: Endpoint, text: string): Promise<RpcReply> {
  const era = await endpoint.anyEra();
  return endpoint.once(era, (await endpoint.support(era)).plain, { body: () => text });
}

/** The JSON-RPC errors for a mismatched header and an unknown version, where the era has them. */
export async function refusedRequests(endpoint: Endpoint, era: Era): Promise<RpcReply[]> {
  if (era === "legacy" && endpoint.connection.profile === "mcp") return [];
  const { plain } = await endpoint.support(era);
  return errorsAmong([
    endpoint.once(era, plain, { headers: { [HEADER.method]: "tools/other" } }),
    ...(era === "modern" ? [endpoint.once({ era, version: UNKNOWN_VERSION }, plain)] : []),
  ]);
}

/** The JSON-RPC errors for bodies that have no id to read. */
export function refusedBodies(endpoint: Endpoint): Promise<RpcReply[]> {
  return errorsAmong(UNREADABLE_BODIES.map((text) => sendText(endpoint, text)));
}

async function errorsAmong(replies: Promise<RpcReply>[]): Promise<RpcReply[]> {
  const all = await prerequisite("A sample refusal", () => Promise.all(replies));
  return all.filter(({ error }) => Number(error?.code) < 0);
}
