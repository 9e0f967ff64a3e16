import { ensure, inapplicable, prerequisite } from "../../runner/outcomes.js";
import { ReadResourceResult } from "../../spec/generated/protocol.js";
import { ERROR } from "../../spec/protocol.js";
import { LISTS } from "../../targets/mcp/listing.js";
import { expectError, expectShape, quote, reject } from "../shared/expect.js";
import { type EndpointCheck, inBothEras } from "../shared/protocol-check.js";
import { listedItems, readResource, requireCapability, UNKNOWN_RESOURCE } from "./calls.js";

export const MOST_RESOURCES_READ = 10;

const read = inBothEras((era) => ({
  id: "server.resources.read",
  requirement: "server.resources.read",
  async run(tools) {
    const listed = await listedItems(tools, era, LISTS.resources);
    let judged = 0;
    for (const { uri } of listed.slice(0, MOST_RESOURCES_READ)) {
      const reply = await tools.endpoint.once(era, readResource(String(uri)));
      const sent = `resources/read of ${quote(uri)}`;
      // One resource may be out of reach for a lawful reason, but the method must exist.
      if (reply.error && reply.error.code !== ERROR.methodNotFound && reply.status < 500) continue;
      if (reply.result?.resultType === "input_required") continue;
      expectShape(
        ReadResourceResult,
        reply.result ?? reject(reply, sent, "a result"),
        `The result of ${sent}`,
      );
      judged++;
    }
    if (judged === 0) inapplicable("The endpoint declined to read each resource that was tried.");
  },
}));

const uris = inBothEras((era) => ({
  id: "server.resources.uris",
  requirement: "server.resources.uris",
  async run(tools) {
    const odd = (await listedItems(tools, era, LISTS.resources)).find(
      ({ uri }) => !/^[A-Za-z][A-Za-z0-9+.-]*:/.test(String(uri)),
    );
    ensure(!odd, `The resource URI ${quote(odd?.uri)} has no scheme.`);
  },
}));

const SENT_UNKNOWN = `resources/read of the unknown ${UNKNOWN_RESOURCE.params?.uri}`;

const unknown = inBothEras((era) => ({
  id: "server.resources.unknown",
  requirement: "server.resources.unknown",
  // Upstream's modern rule is the one on the code.
  profile: era === "modern" ? "allternit" : undefined,
  async run(tools) {
    await requireCapability(tools, era, "resources");
    expectError(await tools.endpoint.once(era, UNKNOWN_RESOURCE), [], SENT_UNKNOWN);
  },
}));

const unknownCode = inBothEras((era) => ({
  id: "server.resources.unknown-code",
  requirement: `server.resources.unknown-${era}-code`,
  async run(tools) {
    await requireCapability(tools, era, "resources");
    const reply = await tools.endpoint.once(era, UNKNOWN_RESOURCE);
    const hasOwnCheck = era === "legacy" || tools.settings.profile === "allternit";
    if (hasOwnCheck) await prerequisite("The refusal", async () => expectError(reply, [], SENT_UNKNOWN));
    expectError(
      reply,
      [ERROR.invalidParams, ...(era === "legacy" ? [ERROR.legacyResourceNotFound] : [])],
      SENT_UNKNOWN,
    );
  },
}));

export const resourceChecks: EndpointCheck[] = [...read, ...uris, ...unknown, ...unknownCode];
