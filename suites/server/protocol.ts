import type { EndpointCheck } from "../shared/protocol-check.js";

/** The checks that hold on every MCP endpoint of a host. */
export const PROTOCOL_CHECKS: readonly EndpointCheck[] = [];

/** The same checks for another endpoint, with `prefix` in place of `server` in their ids. */
export function protocolChecksAt(prefix: string): EndpointCheck[] {
  return PROTOCOL_CHECKS.map((check) => ({ ...check, id: check.id.replace(/^server/, prefix) }));
}
