import {
  ADVERTISEMENT,
  CATALOG,
  DELIVERY_MODE,
  EMPTY_TOKEN,
  ERROR_STATUS,
  EVENT_SCHEMAS,
  LANDING_PAGE,
  LIST_ORDER,
  OTHER_BOT,
  SEVERAL_DEFECTS,
  UNSUBSCRIBE_RESULT,
  WRONG_TOKEN,
} from "../rulings/events.js";
import { DOCUMENT, type Requirement, section } from "./requirement.js";

export const eventsRequirements: Requirement[] = [
  ...section(DOCUMENT.servers, "MCP Events (mcp.allternit.com)", [
    {
      id: "events.advertised",
      statement:
        "The agents server and each bot connector declare the `events` capability, in `server/discover` and in `initialize`.",
      allternit: "MUST",
      rulings: [ADVERTISEMENT],
    },
    {
      id: "events.tokens.required",
      statement: "Without a token, each events method gets HTTP 401.",
      allternit: "MUST",
    },
    {
      id: "events.tokens.verified",
      statement: "With an invented, altered or unsigned token, each events method gets HTTP 401.",
      allternit: "MUST",
      rulings: [EMPTY_TOKEN],
    },
    {
      id: "events.tokens.refused",
      statement:
        "`events/list` and `events/subscribe` refuse a token that lacks the server's scope (`agents:read` or `bots:act`), or that is bound to another server or bot.",
      allternit: "MUST",
      rulings: [WRONG_TOKEN, OTHER_BOT],
    },
    {
      id: "events.tokens.status",
      statement: "A token for another connector gets HTTP 401, and one without the scope gets 403.",
      allternit: "SHOULD",
      rulings: [WRONG_TOKEN, OTHER_BOT],
    },
    {
      id: "events.list.shape",
      statement:
        "`events/list` names each event of the server once, with an `inputSchema` and a `payloadSchema`.",
      allternit: "MUST",
      rulings: [LIST_ORDER],
    },
    {
      id: "events.list.schemas",
      statement: "Both schemas of a listed event are valid JSON Schema.",
      allternit: "MUST",
      rulings: [EVENT_SCHEMAS],
    },
    {
      id: "events.list.described",
      statement: "A listed event has a description, and `webhook` among its `delivery` modes.",
      allternit: "SHOULD",
    },
    {
      id: "events.methods.protocol",
      statement:
        "The events methods obey the protocol as any other does: the modern result fields, 202 for a notification, mirrored headers, known versions, and -32601 for a method that does not exist.",
      allternit: "MUST",
    },
    {
      id: "events.unsubscribe.empty",
      statement:
        "`events/unsubscribe` answers with an empty result, whether or not there was such a subscription.",
      allternit: "MUST",
      rulings: [UNSUBSCRIBE_RESULT],
    },
    {
      id: "events.unsubscribe.malformed",
      statement: "`events/unsubscribe` answers with an empty result even to malformed params.",
      allternit: "SHOULD",
      rulings: [UNSUBSCRIBE_RESULT],
    },
    {
      id: "events.errors.not-found",
      statement: "Subscribing to an event that this server does not offer gets -32011.",
      allternit: "MUST",
      rulings: [SEVERAL_DEFECTS, ERROR_STATUS],
    },
    {
      id: "events.errors.not-found-data",
      statement: "Error -32011 has `data.kind` set to `event`.",
      allternit: "MUST",
    },
    {
      id: "events.errors.forbidden",
      statement: "On a bot connector, a `bot_id` other than its own gets -32012, and its own does not.",
      allternit: "MUST",
      rulings: [SEVERAL_DEFECTS, ERROR_STATUS],
    },
    {
      id: "events.errors.unsupported",
      statement: "A delivery mode that is not `webhook` gets -32014.",
      allternit: "MUST",
      rulings: [DELIVERY_MODE, SEVERAL_DEFECTS, ERROR_STATUS],
    },
    {
      id: "events.edge.answers-itself",
      statement: "The events methods work while the owner's computer is asleep.",
      allternit: "MUST",
      untestable: "Nothing outside shows or changes whether that computer is awake.",
    },
    {
      id: "events.landing-page.shown",
      statement:
        "In a browser, the edge's root and the agents URL show a page with the server URLs, protocol versions and events.",
      allternit: "MUST",
      rulings: [LANDING_PAGE],
    },
    {
      id: "events.landing-page.complete",
      statement:
        "The landing page has both kinds of server URL, all five versions and each documented event of the agents server.",
      allternit: "SHOULD",
      rulings: [LANDING_PAGE],
    },
    {
      id: "events.landing-page.bot",
      statement: "In a browser, a bot connector's URL shows a page too.",
      allternit: "SHOULD",
      rulings: [LANDING_PAGE],
    },
  ]),
  ...section(DOCUMENT.events, "Events", [
    {
      id: "events.catalog.offered",
      statement: "Each server lists every event that the guide gives it.",
      allternit: "MUST",
      rulings: [CATALOG],
    },
    {
      id: "events.catalog.own-only",
      statement: "A server lists no event that the guide gives only to the other.",
      allternit: "SHOULD",
      rulings: [CATALOG],
    },
    {
      id: "events.catalog.filters",
      statement: "An event's `inputSchema` has the filters that the guide gives it.",
      allternit: "MUST",
      rulings: [CATALOG, EVENT_SCHEMAS],
    },
    {
      id: "events.catalog.optional-strings",
      statement: "Filters are strings, and none is required.",
      allternit: "MUST",
      rulings: [EVENT_SCHEMAS],
    },
    {
      id: "events.catalog.occasions",
      statement:
        "Each event is emitted on its occasion, such as a finished run or a crossed budget, with data that fits its `payloadSchema`.",
      allternit: "MUST",
      untestable:
        "The suite cannot run agents or spend a budget. The events that it sees hold what it gave to `--trigger`.",
    },
  ]),
];
