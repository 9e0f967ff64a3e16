import { cannotJudge, ensure, prerequisite } from "../../runner/outcomes.js";
import {
  CacheScope,
  CompleteResult,
  DiscoverResult,
  Implementation,
  PrivateCacheScope,
  TimeToLive,
} from "../../spec/generated/protocol.js";
import { ALL_VERSIONS, META, MODERN_VERSION } from "../../spec/protocol.js";
import { isJsonObject, type JsonObject } from "../../support/json.js";
import { LISTS } from "../../targets/mcp/listing.js";
import { PING } from "../../targets/mcp/message.js";
import type { RpcReply } from "../../targets/mcp/reply.js";
import { expectResult, expectShape, quote } from "../shared/expect.js";
import { check, type EndpointCheck, type EndpointTools } from "../shared/protocol-check.js";
import { offers, readResource, workingLists } from "./calls.js";
import { greet, greetingWithResult } from "./greeting.js";
import { judgeReplies } from "./replies.js";
import { MOST_RESOURCES_READ } from "./resources.js";
import { namedToolReplies } from "./tools.js";

const CACHEABLE = /^server\/discover$|\/list$|^resources\/read$/;
// Upstream lets a server ask for more input in place of a result, which then has no cache hints.
const NEEDS_INPUT = "input_required";

/** Judges the result of every method, every later page of a list, each resource read and each named tool. */
async function judgeResults(
  tools: EndpointTools,
  methods: RegExp,
  judge: (result: JsonObject, subject: string) => void,
): Promise<void> {
  const isUpstream = tools.endpoint.connection.profile === "mcp";
  const isDue = ({ method, result }: RpcReply): unknown =>
    methods.test(method) && result && !(isUpstream && result.resultType === NEEDS_INPUT);
  await judgeReplies(tools, "modern", isDue, ({ result = {}, method }) =>
    judge(result, `The result of ${method}`),
  );
  for (const kind of Object.values(LISTS)) {
    // Allternit's rule is for every list that answers, whether or not it is declared.
    if (isUpstream && !(await offers(tools, "modern", kind.capability))) continue;
    const { pages, keys } = await prerequisite(kind.method, () => tools.endpoint.list("modern", kind));
    for (const [index, { result }] of pages.entries()) {
      if (result) judge(result, `Page ${index + 1} of ${kind.method}`);
    }
    for (const uri of kind === LISTS.resources ? keys.slice(0, MOST_RESOURCES_READ) : []) {
      const reply = await prerequisite("A read", () => tools.endpoint.once("modern", readResource(uri)));
      if (isDue(reply)) judge(reply.result ?? {}, `The result of resources/read of ${quote(uri)}`);
    }
  }
  if (!methods.test("tools/call")) return;
  for await (const [name, reply] of namedToolReplies(tools, "modern")) {
    if (isDue(reply)) judge(reply.result ?? {}, `The result of tools/call of ${quote(name)}`);
  }
}

export function expectVersions(listed: unknown[], profile: string, subject: string): void {
  const expected = profile === "mcp" ? [MODERN_VERSION] : ALL_VERSIONS;
  const absent = expected.filter((version) => !listed.includes(version));
  ensure(absent.length === 0, `${subject} lacks ${absent.join(", ")}.`, { expected, actual: listed });
}

const discover = check({
  id: "server.discover.result",
  requirement: "server.discover.result",
  era: "modern",
  async run({ endpoint }) {
    expectShape(
      DiscoverResult,
      expectResult(await greet(endpoint, "modern")),
      "The result of server/discover",
    );
  },
});

const versions = check({
  id: "server.discover.versions",
  requirement: "server.discover.versions",
  era: "modern",
  async run({ endpoint, settings }) {
    const { supportedVersions } = (await greetingWithResult(endpoint, "modern")).result;
    if (!Array.isArray(supportedVersions)) cannotJudge("server/discover gave no list of versions.");
    expectVersions(supportedVersions, settings.profile, "supportedVersions");
  },
});

export const instructionsCheck = check({
  id: "server.discover.instructions",
  requirement: "server.discover.instructions",
  era: "modern",
  async run({ endpoint }) {
    const { result } = await greetingWithResult(endpoint, "modern");
    ensure(result.instructions !== undefined, "The result of server/discover has no instructions.");
  },
});

export function expectComplete(result: JsonObject, subject: string): void {
  expectShape(CompleteResult, result, subject);
}

export function expectServerInfo({ _meta }: JsonObject, subject: string): Implementation {
  const info = isJsonObject(_meta) ? _meta[META.serverInfo] : undefined;
  ensure(info !== undefined, `${subject} has no _meta["${META.serverInfo}"].`);
  return expectShape(Implementation, info, `${subject}: its serverInfo`);
}

const resultType = check({
  id: "server.modern.result-type",
  requirement: "server.modern.result-type",
  era: "modern",
  run: (tools) => judgeResults(tools, /./, expectComplete),
});

const serverInfo = check({
  id: "server.modern.server-info",
  requirement: "server.modern.server-info",
  era: "modern",
  run: (tools) => judgeResults(tools, /./, expectServerInfo),
});

const ttl = check({
  id: "server.modern.ttl",
  requirement: "server.modern.ttl",
  era: "modern",
  run: (tools) =>
    judgeResults(tools, CACHEABLE, ({ ttlMs }, subject) =>
      ensure(
        TimeToLive.is(ttlMs),
        `${subject} has ${quote(ttlMs)} as its ttlMs, and not a whole number from 0.`,
      ),
    ),
});

const cacheScope = check({
  id: "server.modern.cache-scope",
  requirement: "server.modern.cache-scope",
  era: "modern",
  async run(tools) {
    const expected: readonly unknown[] =
      tools.settings.profile === "mcp" ? CacheScope.schema.enum : [PrivateCacheScope.schema.const];
    await judgeResults(tools, CACHEABLE, ({ cacheScope: actual }, subject) =>
      ensure(
        expected.includes(actual),
        `${subject} has ${quote(actual)} as its cacheScope, and not ${expected.map(quote).join(" or ")}.`,
      ),
    );
    for await (const [{ method }, { pages }] of workingLists(tools, "modern")) {
      const scopes = new Set(pages.map(({ result }) => result?.cacheScope));
      ensure(scopes.size === 1, `The pages of ${method} differ in their cacheScope.`);
    }
  },
});

const ping = check({
  id: "server.ping.modern",
  requirement: "server.ping.modern",
  era: "modern",
  async run({ endpoint }) {
    const usual = await endpoint.once("modern", (await endpoint.support("modern")).plain);
    const result = expectResult(await endpoint.send("modern", PING));
    const absent = ["resultType", "_meta"].find(
      (field) => usual.result?.[field] !== undefined && !(field in result),
    );
    ensure(!absent, `The result of ping lacks the ${absent} that other modern results have.`);
  },
});

export const modernChecks: EndpointCheck[] = [
  discover,
  versions,
  resultType,
  serverInfo,
  ttl,
  cacheScope,
  ping,
];
