import { randomUUID } from "node:crypto";
import type { EdgeServer } from "../../spec/generated/events.js";

/** An owner's consent to one app on one server. Tokens name it, and subscriptions belong to it. */
export interface Approval {
  id: string;
  owner: string;
  client: string;
  /** Present on a bot connector. */
  botId?: string;
  createdAt: number;
  lastUsedAt?: number;
}

export function newApproval(parties: Pick<Approval, "owner" | "client" | "botId">, now: number): Approval {
  return { ...parties, id: `apr_${randomUUID()}`, createdAt: now };
}

export function serverOf({ botId }: Pick<Approval, "botId">): EdgeServer {
  return botId === undefined ? "agents" : "bot";
}

/** The server's name in the owner API, which is also the audience of its tokens. */
export function targetOf({ botId }: Pick<Approval, "botId">): string {
  return botId === undefined ? "agents" : `bot:${botId}`;
}
