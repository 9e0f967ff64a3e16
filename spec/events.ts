import {
  CallbackStatuses,
  EdgeScopes,
  type EdgeServer,
  EventCatalog,
  EventErrorCodes,
  EventLimits,
  OwnerRoutes,
  RetryWaits,
  WebhookHeaders,
  WebhookTerms,
} from "./generated/events.js";
import { constantsOf } from "./shape.js";

export const EVENT_ERROR = constantsOf(EventErrorCodes);
export const EVENT_LIMIT = constantsOf(EventLimits);
export const SCOPE = constantsOf(EdgeScopes);
export const WEBHOOK = constantsOf(WebhookTerms);
export const WEBHOOK_HEADER = constantsOf(WebhookHeaders);
export const CALLBACK_STATUS = constantsOf(CallbackStatuses);
export const OWNER_ROUTE = constantsOf(OwnerRoutes);
export const RETRY_WAITS_MS = RetryWaits.schema.const;

export type EventName = (typeof EventCatalog.schema.const)[number]["name"];

export interface DocumentedEvent {
  name: EventName;
  servers: readonly EdgeServer[];
  filters: readonly string[];
}

export const EVENT_CATALOG: readonly DocumentedEvent[] = EventCatalog.schema.const;

export function eventsOf(server: EdgeServer): DocumentedEvent[] {
  return EVENT_CATALOG.filter(({ servers }) => servers.includes(server));
}
