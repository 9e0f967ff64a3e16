import { ensure, fail, inapplicable, prerequisite } from "../../runner/outcomes.js";
import type { Era } from "../../spec/generated/report.js";
import { ERROR, LEGACY_VERSIONS } from "../../spec/protocol.js";
import type { Endpoint } from "../../targets/mcp/endpoint.js";
import { LISTING_LIMITS, LISTS, type Listing, type ListKind } from "../../targets/mcp/listing.js";
import { BEFORE_HANDSHAKE, type Dialect, initializeCall } from "../../targets/mcp/message.js";
import { finishHandshake } from "../../targets/mcp/survey.js";
import { expectByteOrder } from "../shared/byte-order.js";
import { expectError, expectResult, expectShape, quote, reject } from "../shared/expect.js";
import { check, type EndpointCheck, type EndpointTools, inBothEras } from "../shared/protocol-check.js";
import { offers, owedList, readableList, workingLists } from "./calls.js";
import { declaredCapabilities } from "./greeting.js";

const KINDS: ListKind[] = Object.values(LISTS);
const REPEATS = 2;

/** Every version of the era that the endpoint agrees to, since each may have its own code path. */
async function dialectsOf(endpoint: Endpoint, era: Era): Promise<Dialect[]> {
  const { dialect } = await endpoint.support(era);
  if (era === "modern") return [dialect];
  const others = LEGACY_VERSIONS.filter((version) => version !== dialect.version).map(async (version) => {
    const reply = await endpoint.once(BEFORE_HANDSHAKE, initializeCall(version));
    return reply.result?.protocolVersion === version
      ? [await finishHandshake(endpoint.connection, reply)]
      : [];
  });
  return [dialect, ...(await prerequisite("A handshake", () => Promise.all(others))).flat()];
}

/** Judges each working list that passes `filter`. With none, the check is inapplicable for this reason. */
async function judgeLists(
  tools: EndpointTools,
  era: Era,
  filter: (listing: Listing) => boolean,
  reason: string,
  judge: (kind: ListKind, listing: Listing) => unknown,
): Promise<void> {
  let judged = 0;
  for await (const [kind, listing] of workingLists(tools, era)) {
    if (!filter(listing)) continue;
    await judge(kind, listing);
    judged++;
  }
  if (judged === 0) inapplicable(reason);
}

const results = KINDS.flatMap((kind) =>
  inBothEras((era) => ({
    id: `server.lists.${kind.name}-result`,
    requirement: "server.lists.result",
    async run(tools) {
      const { pages } = await owedList(tools, era, kind);
      for (const [index, page] of pages.entries()) {
        const subject = pages.length > 1 ? `Page ${index + 1} of ${kind.method}` : kind.method;
        expectShape(kind.shape, expectResult(page, subject), `${subject}: its result`);
      }
    },
  })),
);

const orders = KINDS.flatMap((kind) =>
  inBothEras((era) => ({
    id: `server.lists.${kind.name}-order`,
    requirement: "server.lists.order",
    async run(tools) {
      const { keys } = await readableList(tools, era, kind);
      if (keys.length < 2) inapplicable(`${kind.method} has fewer than two items, so it shows no order.`);
      for (const dialect of await dialectsOf(tools.endpoint, era)) {
        expectByteOrder(
          await tools.endpoint.list(dialect, kind),
          kind,
          `${kind.method} in ${dialect.version}`,
        );
      }
    },
  })),
);

const repeatable = inBothEras((era) => ({
  id: "server.lists.repeatable",
  requirement: "server.lists.repeatable",
  run: (tools) =>
    judgeLists(
      tools,
      era,
      ({ keys, unfinished }) => keys.length > 1 && !unfinished,
      "No list has two items.",
      async (kind, first) => {
        for (let repeat = 0; repeat < REPEATS; repeat++) {
          const again = await tools.endpoint.listAgain(era, kind);
          // A live list may gain or lose items in between.
          const [before, after] = [alsoIn(first.keys, again.keys), alsoIn(again.keys, first.keys)];
          const index = before.findIndex((key, position) => key !== after[position]);
          ensure(
            index < 0,
            `${kind.method} came in two orders: item ${index + 1} was ${quote(before[index])}, and then ${quote(after[index])}.`,
          );
        }
      },
    ),
}));

function alsoIn(keys: string[], others: string[]): string[] {
  const known = new Set(others);
  return [...new Set(keys)].filter((key) => known.has(key));
}

const sameOnNewConnection = check({
  id: "server.lists.same-on-new-connection",
  requirement: "server.lists.same-on-new-connection",
  era: "modern",
  run: (tools) =>
    judgeLists(
      tools,
      "modern",
      ({ unfinished }) => !unfinished,
      "The endpoint has no list.",
      async (kind, first) => {
        const read = async (onNewConnection: boolean): Promise<string> =>
          quote((await tools.endpoint.listAgain("modern", kind, { onNewConnection })).keys.toSorted());
        const expected = quote(first.keys.toSorted());
        const actual = await read(true);
        // A list that has really changed has changed on the old connections too.
        if (actual !== expected && actual !== (await read(false)))
          fail(`${kind.method} differs on a new connection.`, { expected, actual });
      },
    ),
});

const ends = inBothEras((era) => ({
  id: "server.lists.end",
  requirement: "server.lists.end",
  run: (tools) =>
    judgeLists(
      tools,
      era,
      () => true,
      "The endpoint has no list.",
      ({ method }, { unfinished, pages }) => {
        if (unfinished === "loops")
          fail(
            `The cursors of ${method} go round in a loop: page ${pages.length} came before, with the same cursor.`,
          );
        if (unfinished === "too-many-pages")
          fail(`${method} still had a next cursor after ${LISTING_LIMITS.pages} pages.`);
        if (unfinished === "too-large")
          fail(`${method} still had a next cursor after ${LISTING_LIMITS.characters} characters.`);
      },
    ),
}));

const badCursor = inBothEras((era) => ({
  id: "server.lists.bad-cursor",
  requirement: "server.lists.bad-cursor",
  run: (tools) =>
    judgeLists(
      tools,
      era,
      () => true,
      "The endpoint has no list.",
      async ({ method }) => {
        const reply = await tools.endpoint.send(era, {
          method,
          params: { cursor: "conformance: no such cursor" },
        });
        expectError(reply, [ERROR.invalidParams], `${method} with an invented cursor`);
      },
    ),
}));

const undeclaredPrompts = inBothEras((era) => ({
  id: "server.lists.undeclared-prompts",
  requirement: "server.lists.undeclared-prompts",
  async run(tools) {
    if (await offers(tools, era, "prompts")) inapplicable("The endpoint declares prompts.");
    const reply = await tools.endpoint.once(era, { method: LISTS.prompts.method });
    const { prompts } = reply.result ?? {};
    if (reply.error?.code === ERROR.methodNotFound || (Array.isArray(prompts) && prompts.length === 0))
      return;
    reject(
      reply,
      "prompts/list, on an endpoint that does not declare prompts,",
      `error ${ERROR.methodNotFound} or an empty list`,
    );
  },
}));

const declared = inBothEras((era) => ({
  id: "server.capabilities.declared",
  requirement: "server.capabilities.declared",
  async run({ endpoint }) {
    const capabilities = await declaredCapabilities(endpoint, era);
    for (const kind of [LISTS.tools, LISTS.resources, LISTS.prompts].filter(
      ({ capability }) => !capabilities[capability],
    )) {
      const { items } = await endpoint.list(era, kind);
      ensure(
        items.length === 0,
        `${kind.method} has items, but the capabilities do not declare ${kind.capability}.`,
      );
    }
  },
}));

export const listChecks: EndpointCheck[] = [
  ...results,
  ...orders,
  ...repeatable,
  sameOnNewConnection,
  ...ends,
  ...badCursor,
  ...undeclaredPrompts,
  ...declared,
];
