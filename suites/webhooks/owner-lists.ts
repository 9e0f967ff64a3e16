import { isDeepStrictEqual } from "node:util";
import { cannotJudge, ensure, prerequisite } from "../../runner/outcomes.js";
import { EVENT_CATALOG, eventsOf, OWNER_ROUTE, WEBHOOK } from "../../spec/events.js";
import { EdgeServer, OwnedSubscription, OwnerCatalog } from "../../spec/generated/events.js";
import type { JsonObject } from "../../support/json.js";
import { MARK } from "../../targets/edge/mark.js";
import { forgersOf, NOBODY, type Stranger } from "../events/strangers.js";
import { listedEvents } from "../events/tools.js";
import { expectShape, expectStatus, quote } from "../shared/expect.js";
import { answering } from "./answers.js";
import {
  entryIn,
  expectApprovals,
  expectOwnerAnswer,
  LIST_APPROVALS,
  listedApprovals,
  listedEntry,
} from "./approvals.js";
import { delivered, emitted, patienceOf, pause } from "./observing.js";
import { expiryOf, type Subscription, subscribed, unsubscribed } from "./subscribing.js";
import { type Bench, check } from "./tools.js";

const LIST_CATALOG = `GET ${OWNER_ROUTE.catalog}`;
const POLL_MS = 200;
const REFRESHED_TTL_MS = 30 * 60_000;

const listed = EdgeServer.schema.enum.map((server) =>
  check({
    id: `webhooks.owner.listed.${server}`,
    requirement: "webhooks.owner.approvals",
    needs: server === "bot" ? ["botEdge"] : [],
    async run({ agents, subscriberAs, owner }) {
      const subscriber = server === "bot" ? await subscriberAs("bot") : agents;
      const first = await subscribed(subscriber);
      const subscription = await subscribed(subscriber, { ...first, ttlMs: REFRESHED_TTL_MS });
      const found = entryIn(expectApprovals(await owner.approvals()), subscription);
      ensure(found, `${LIST_APPROVALS} does not list the live subscription ${quote(subscription.id)}.`);
      const entry = expectShape(OwnedSubscription, found, "The listed subscription");
      // A connector may show its own bot among the filters.
      const { bot_id: _, ...filters } = entry.arguments;
      const actual = { name: entry.name, arguments: filters, active: entry.active };
      const expected = { name: subscription.name, arguments: subscription.arguments, active: true };
      ensure(isDeepStrictEqual(actual, expected), "The listed subscription is not as it was made.", {
        expected,
        actual,
      });
      const isSameTime = Math.abs(Date.parse(entry.refreshBefore) - expiryOf(subscription)) <= 2 * 60_000;
      ensure(
        isSameTime,
        `The listed refreshBefore is ${entry.refreshBefore}, but the app was told ${subscription.result.refreshBefore}.`,
      );
    },
  }),
);

const noSecrets = check({
  id: "webhooks.owner.no-secrets",
  requirement: "webhooks.owner.no-secrets",
  async run(bench) {
    const subscription = await subscribed(bench.agents);
    const approvals = await listedApprovals(bench);
    if (!entryIn(approvals, subscription)) cannotJudge(`${LIST_APPROVALS} does not list the subscription.`);
    const text = JSON.stringify(approvals);
    ensure(
      !text.includes(subscription.secret.slice(WEBHOOK.secretPrefix.length, -1)),
      `${LIST_APPROVALS} shows a subscription's secret.`,
    );
    ensure(
      !text.includes(MARK.exec(subscription.url)?.[0] ?? subscription.url),
      `${LIST_APPROVALS} shows a callback's URL.`,
    );
  },
});

const endedAbsent = check({
  id: "webhooks.owner.ended-absent",
  requirement: "webhooks.owner.approvals",
  async run(bench) {
    const subscription = await subscribed(bench.agents);
    if (!(await listedEntry(bench, subscription)))
      cannotJudge(`${LIST_APPROVALS} does not list the subscription.`);
    await unsubscribed(bench.agents, subscription);
    ensure(
      !(await listedEntry(bench, subscription)),
      `${LIST_APPROVALS} still lists a subscription after events/unsubscribe.`,
    );
  },
});

/** Waits until a field of the listed subscription is no longer null. */
async function expectFilledIn(
  bench: Bench,
  subscription: Subscription,
  field: string,
  after: string,
): Promise<JsonObject> {
  for (const giveUpAt = Date.now() + patienceOf(bench); ; await pause(bench, POLL_MS)) {
    const entry =
      (await listedEntry(bench, subscription)) ??
      cannotJudge(`${LIST_APPROVALS} does not list the subscription.`);
    if (entry[field]) return entry;
    ensure(Date.now() < giveUpAt, `The listed ${field} is still ${quote(entry[field])} after ${after}.`);
  }
}

const deliveryStatus = check({
  id: "webhooks.owner.delivery-status",
  requirement: "webhooks.owner.delivery-status",
  needs: ["trigger"],
  async run(bench) {
    const [healthy, failing] = [await subscribed(bench.agents), await answering(bench, { status: 503 })];
    const event = await emitted(bench);
    for (const subscription of [healthy, failing]) await delivered(bench, event, subscription);
    const { lastError } = await expectFilledIn(bench, healthy, "lastDeliveryAt", "a delivery");
    ensure(!lastError, `The listed lastError is ${quote(lastError)}, though every delivery succeeded.`);
    await expectFilledIn(bench, failing, "lastError", "a delivery that was answered with HTTP 503");
  },
});

const catalog = check({
  id: "webhooks.owner.catalog",
  requirement: "webhooks.owner.catalog",
  async run({ owner }) {
    const { events } = expectShape(
      OwnerCatalog,
      expectOwnerAnswer(await owner.catalog(), LIST_CATALOG),
      `The answer of ${LIST_CATALOG}`,
    );
    for (const { name, servers: expected } of EVENT_CATALOG) {
      const event = events.find((each) => each.name === name);
      ensure(event, `${LIST_CATALOG} lacks ${name}.`);
      ensure(event.title !== name, `The title of ${name} is its name, and not plain words.`);
      const actual = event.servers;
      ensure(
        expected.every((server) => actual.includes(server)),
        `${LIST_CATALOG} leaves out a server that offers ${name}.`,
        { expected, actual },
      );
    }
  },
});

const catalogServers = EdgeServer.schema.enum.map((server) =>
  check({
    id: `webhooks.owner.catalog-agrees.${server}`,
    requirement: "webhooks.owner.catalog",
    needs: server === "bot" ? ["botEdge"] : [],
    async run({ agents, subscriberAs, owner }) {
      const { keys } = await listedEvents((server === "bot" ? await subscriberAs("bot") : agents).endpoint);
      const { events } = await prerequisite("Reading the catalog", async () =>
        expectShape(OwnerCatalog, expectOwnerAnswer(await owner.catalog(), LIST_CATALOG), "Its answer"),
      );
      const wrong = events.find(({ name, servers }) => servers.includes(server) && !keys.includes(name));
      ensure(
        !wrong,
        `${LIST_CATALOG} says that the ${server} server offers ${quote(wrong?.name)}, but its events/list does not.`,
      );
      // The documented events are the subject of `webhooks.owner.catalog`.
      const known = [...events.filter(({ servers }) => servers.includes(server)), ...eventsOf(server)];
      const names = new Set<unknown>(known.map(({ name }) => name));
      const absent = keys.find((key) => !names.has(key));
      ensure(
        absent === undefined,
        `The ${server} server lists ${quote(absent)}, but ${LIST_CATALOG} does not say that it offers it.`,
      );
    },
  }),
);

/** Callers with no token or a forged one, whom the owner API may also refuse with 403. */
async function strangers({ settings }: Bench): Promise<Stranger[]> {
  const all = [NOBODY, ...(await forgersOf(settings.credentials.ownerToken, settings.secrets))];
  return all.map((stranger) => ({ ...stranger, statuses: [...stranger.statuses, 403] }));
}

const signedIn = check({
  id: "webhooks.owner.signed-in",
  requirement: "webhooks.owner.signed-in",
  async run(bench) {
    const { id } = await subscribed(bench.agents);
    await listedApprovals(bench);
    for (const { how, tweaks, statuses } of await strangers(bench)) {
      const stranger = bench.owner.as(tweaks);
      expectStatus(await stranger.approvals(), statuses, `${LIST_APPROVALS} with ${how}`);
      expectStatus(await stranger.end(String(id)), statuses, `Ending a subscription with ${how}`);
    }
  },
});

const catalogSignedIn = check({
  id: "webhooks.owner.catalog-signed-in",
  requirement: "webhooks.owner.catalog-signed-in",
  async run(bench) {
    const { owner } = bench;
    await prerequisite("Reading the catalog", async () =>
      expectOwnerAnswer(await owner.catalog(), LIST_CATALOG),
    );
    for (const { how, tweaks, statuses } of await strangers(bench))
      expectStatus(await owner.as(tweaks).catalog(), statuses, `${LIST_CATALOG} with ${how}`);
  },
});

export const ownerListChecks = [
  ...listed,
  noSecrets,
  endedAbsent,
  deliveryStatus,
  catalog,
  ...catalogServers,
  signedIn,
  catalogSignedIn,
];
