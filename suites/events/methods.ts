// The edge answers `events/*` itself, so those methods may miss what its other methods obey.
import { ensure, prerequisite } from "../../runner/outcomes.js";
import { CompleteResult, Implementation } from "../../spec/generated/protocol.js";
import { ERROR, HEADER, META } from "../../spec/protocol.js";
import { isJsonObject, type JsonObject } from "../../support/json.js";
import { AS_NOTIFICATION, type Call } from "../../targets/mcp/message.js";
import { expectError, expectResult, expectShape, expectStatus } from "../shared/expect.js";
import { check, EVENTS, listedEvents } from "./tools.js";

const LIST: Call = { method: EVENTS.method };

export function expectModernFields(result: JsonObject, method: string): void {
  expectShape(CompleteResult, result, `The modern result of ${method}`);
  const info = isJsonObject(result._meta) ? result._meta[META.serverInfo] : undefined;
  expectShape(Implementation, info, `In the modern result of ${method}, _meta["${META.serverInfo}"]`);
}

const modernFields = check({
  id: "events.methods.modern-fields",
  requirement: "events.methods.protocol",
  era: "modern",
  async run({ endpoint, subscriber }) {
    const replies = [
      await endpoint.once("modern", LIST),
      await subscriber.unsubscribe(subscriber.wish(), "modern"),
    ];
    for (const reply of replies) {
      expectModernFields(await prerequisite(reply.method, async () => expectResult(reply)), reply.method);
    }
  },
});

const notification = check({
  id: "events.methods.notification",
  requirement: "events.methods.protocol",
  async run({ endpoint }) {
    const reply = await endpoint.send(await endpoint.anyEra(), LIST, AS_NOTIFICATION);
    expectStatus(reply, [202], "events/list without an id");
    ensure(reply.text === "", "events/list without an id got HTTP 202 with a body.");
  },
});

const headerMismatch = check({
  id: "events.methods.header-mismatch",
  requirement: "events.methods.protocol",
  async run({ endpoint }) {
    await listedEvents(endpoint);
    const sent = `events/list with ${HEADER.method}: tools/list`;
    const reply = await endpoint.send("modern", LIST, { headers: { [HEADER.method]: "tools/list" } });
    expectError(reply, [ERROR.headerMismatch], sent);
    expectStatus(reply, [400], sent);
  },
});

const unknownVersion = check({
  id: "events.methods.unknown-version",
  requirement: "events.methods.protocol",
  async run({ endpoint }) {
    await listedEvents(endpoint);
    const reply = await endpoint.send({ era: "modern", version: "2099-01-01" }, LIST);
    expectError(reply, [ERROR.unsupportedVersion], "events/list in the version 2099-01-01");
  },
});

const unknownMethod = check({
  id: "events.methods.unknown",
  requirement: "events.methods.protocol",
  async run({ endpoint }) {
    await listedEvents(endpoint);
    const reply = await endpoint.send(await endpoint.anyEra(), { method: "events/conformance-unknown" });
    expectError(reply, [ERROR.methodNotFound]);
  },
});

export const methodChecks = [modernFields, notification, headerMismatch, unknownVersion, unknownMethod];
