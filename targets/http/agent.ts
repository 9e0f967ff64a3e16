import { readFileSync } from "node:fs";
import { rootCertificates } from "node:tls";
// The package's index also loads fetch, WebSocket and the caches, which takes as long as a whole run.
import Agent from "undici/lib/dispatcher/agent.js";
import type { Settings } from "../../runner/settings.js";

export type { Agent };

/** A pool of connections. It keeps no deadline for a reply, since each exchange has its own. */
export function createAgent({ ca, timeoutMs }: Settings): Agent {
  const trust = ca ? { ca: [...rootCertificates, readFileSync(ca, "utf8")] } : {};
  return new Agent({ connect: { ...trust, timeout: timeoutMs }, headersTimeout: 0, bodyTimeout: 0 });
}
