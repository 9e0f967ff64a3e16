import { type Check, checksWith } from "../../runner/check.js";
import { prerequisite } from "../../runner/outcomes.js";
import { type EdgeServer, ListEventsResult } from "../../spec/generated/events.js";
import type { Owner } from "../../targets/edge/owner.js";
import type { Subscriber } from "../../targets/edge/subscriber.js";
import type { Endpoint } from "../../targets/mcp/endpoint.js";
import type { Listing, ListKind } from "../../targets/mcp/listing.js";
import { expectResult } from "../shared/expect.js";

/** Held `shared` by all that subscribe, and `exclusive` by what fills the quota or sweeps. */
export const SUBSCRIPTIONS = "subscriptions";

export const CALLBACK_FIRST = "The edge refuses the suite's callback first. Needs --public-url.";

export const EVENTS: ListKind = {
  name: "events",
  method: "events/list",
  capability: "events",
  field: "events",
  key: "name",
  shape: ListEventsResult,
};

export interface EdgeTools {
  server: EdgeServer;
  endpoint: Endpoint;
  subscriber: Subscriber;
  owner: Owner;
}

export type EdgeCheck = Check<EdgeTools>;

export const check = checksWith<EdgeTools>();

/** The listed events, for a check that is not about whether they can be listed. */
export async function listedEvents(endpoint: Endpoint): Promise<Listing> {
  return prerequisite(EVENTS.method, async () => {
    const listing = await endpoint.list(await endpoint.anyEra(), EVENTS);
    for (const page of listing.pages) expectResult(page);
    return listing;
  });
}
