import type { Credential } from "../../runner/credentials.js";
import type { Secrets } from "../../runner/secrets.js";
import type { Tweaks } from "../../targets/mcp/message.js";
import { authorizedBy, forgeries } from "../server/auth.js";

/** A caller without a valid token. */
export interface Stranger {
  /** Completes "… with". */
  how: string;
  tweaks: Tweaks;
  statuses: number[];
}

export const NOBODY: Stranger = { how: "no token", tweaks: authorizedBy(null), statuses: [401] };

export async function forgersOf(credential: Credential | undefined, secrets: Secrets): Promise<Stranger[]> {
  return Object.entries(forgeries(await credential?.current(), secrets)).map(([how, forgery]) => ({
    how,
    tweaks: authorizedBy(`Bearer ${forgery}`.trim()),
    // OAuth lets a server call a header with no token in it a bad request.
    statuses: forgery === "" ? [401, 400] : [401],
  }));
}
