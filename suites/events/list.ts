import { cannotJudge, ensure } from "../../runner/outcomes.js";
import { DescribedEvent, ListEventsResult } from "../../spec/generated/events.js";
import type { JsonObject } from "../../support/json.js";
import type { Endpoint } from "../../targets/mcp/endpoint.js";
import { expectResult, expectShape, quote } from "../shared/expect.js";
import { schemaProblem } from "../shared/json-schema.js";
import { inBothEras } from "../shared/protocol-check.js";
import { check, type EdgeTools, EVENTS, listedEvents } from "./tools.js";

async function someEvents(endpoint: Endpoint): Promise<JsonObject[]> {
  const { items } = await listedEvents(endpoint);
  return items.length > 0 ? items : cannotJudge("events/list names no event.");
}

const shape = inBothEras<EdgeTools>((era) => ({
  id: "events.list.shape",
  requirement: "events.list.shape",
  async run({ endpoint }) {
    const { pages, keys, unfinished } = await endpoint.list(era, EVENTS);
    for (const page of pages) expectShape(ListEventsResult, expectResult(page), "The result of events/list");
    ensure(unfinished !== "loops", "events/list gives the same page and cursor again, so it never ends.");
    if (unfinished) cannotJudge("events/list is longer than the suite reads.");
    const repeated = keys.toSorted().find((name, index, sorted) => name === sorted[index + 1]);
    ensure(repeated === undefined, `events/list names ${quote(repeated)} twice.`);
  },
}));

const schemas = check({
  id: "events.list.schemas",
  requirement: "events.list.schemas",
  async run({ endpoint }) {
    for (const event of await someEvents(endpoint)) {
      for (const field of ["inputSchema", "payloadSchema"]) {
        // The guide names no dialect, and the legacy era allows the most.
        const problem = schemaProblem(event[field] ?? {}, "legacy");
        ensure(!problem, `The ${field} of ${quote(event.name)} is not valid JSON Schema: ${problem}.`);
      }
    }
  },
});

const described = check({
  id: "events.list.described",
  requirement: "events.list.described",
  async run({ endpoint }) {
    for (const event of await someEvents(endpoint)) {
      expectShape(DescribedEvent, event, `The listed event ${quote(event.name)}`);
    }
  },
});

export const listChecks = [...shape, schemas, described];
