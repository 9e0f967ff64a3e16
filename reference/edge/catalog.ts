import { type DocumentedEvent, EVENT_CATALOG, type EventName, WEBHOOK } from "../../spec/events.js";
import type { OwnerCatalog } from "../../spec/generated/events.js";
import type { JsonObject } from "../../support/json.js";

interface Details {
  title: string;
  description: string;
  payload: string[];
}

const IN_THREAD = ["bot_id", "thread_id"];
const DETAILS: Record<EventName, Details> = {
  "agent.run.completed": {
    title: "Finished runs",
    description: "A run has come to its end.",
    payload: [...IN_THREAD, "run_id", "status"],
  },
  "approval.requested": {
    title: "Approvals to give",
    description: "An action waits for the owner's consent.",
    payload: [...IN_THREAD, "approval_id", "summary", "run_id"],
  },
  "approval.resolved": {
    title: "Decided approvals",
    description: "The owner allowed or refused an action.",
    payload: [...IN_THREAD, "approval_id", "decision"],
  },
  "call.ended": {
    title: "Ended calls",
    description: "A call with a bot is over.",
    payload: [...IN_THREAD, "call_id", "missed", "duration_s"],
  },
  "inbox.item.created": {
    title: "Inbox items",
    description: "The inbox has something new.",
    payload: [...IN_THREAD, "item_id", "kind", "title"],
  },
  "message.received": {
    title: "Incoming messages",
    description: "Someone wrote to a bot.",
    payload: [...IN_THREAD, "channel", "from", "text"],
  },
  "subscription.login_needed": {
    title: "Sign-ins needed",
    description: "An AI provider has signed the owner out.",
    payload: ["provider", "account"],
  },
  "subscription.signed_in": {
    title: "Sign-ins restored",
    description: "An AI provider accepts the owner again.",
    payload: ["provider", "account"],
  },
  "thread.needs_user": {
    title: "Waiting threads",
    description: "A thread cannot go on without a person.",
    payload: [...IN_THREAD, "reason"],
  },
  "usage.threshold": {
    title: "Budget alerts",
    description: "Spending has passed an alert level.",
    payload: ["meter", "percent", "used", "limit", "period"],
  },
  "vendor.ticket.created": {
    title: "New tickets",
    description: "The bot has been handed a ticket.",
    payload: [...IN_THREAD, "ticket_id", "deadline_at"],
  },
};
const TYPE_UNLESS_STRING: Record<string, string> = {
  missed: "boolean",
  duration_s: "number",
  percent: "number",
  used: "number",
  limit: "number",
};

export const OWNER_CATALOG: OwnerCatalog = {
  events: EVENT_CATALOG.map(({ name, servers }) => {
    const { title, description } = DETAILS[name];
    return { name, title, description, servers: [...servers] };
  }),
};

/** An event as `events/list` shows it. */
export function describeEvent({ name, filters }: DocumentedEvent): JsonObject & { name: string } {
  const { description, payload } = DETAILS[name];
  return {
    name,
    description,
    delivery: [WEBHOOK.mode],
    inputSchema: { ...objectWith(filters), additionalProperties: false },
    payloadSchema: objectWith(payload),
  };
}

function objectWith(fields: readonly string[]): JsonObject {
  const properties = fields.map((field) => [field, { type: TYPE_UNLESS_STRING[field] ?? "string" }]);
  return { type: "object", properties: Object.fromEntries(properties) };
}
