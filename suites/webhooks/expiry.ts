import { cannotJudge, ensure } from "../../runner/outcomes.js";
import { EVENT_LIMIT } from "../../spec/events.js";
import { quote } from "../shared/expect.js";
import { listedEntry } from "./approvals.js";
import { deliveredTo, emittedAndSettled, expectNoDelivery, pause } from "./observing.js";
import { lifetimeOf, type Subscription, subscribed } from "./subscribing.js";
import { type Bench, check } from "./tools.js";

// `Date` has whole seconds, and a host may look for expired subscriptions only now and then.
const MARGIN_MS = 6000;
const LONGEST_WAIT_MS = 3 * EVENT_LIMIT.shortestTtlMs;

/** A subscription that has outlived the shortest lifetime. */
export async function expired(bench: Bench): Promise<Subscription> {
  const subscription = await subscribed(bench.agents, { ttlMs: EVENT_LIMIT.shortestTtlMs });
  const lifetime = lifetimeOf(subscription);
  if (lifetime > LONGEST_WAIT_MS)
    cannotJudge(`The shortest subscription lasts until ${quote(subscription.result.refreshBefore)}.`);
  await pause(bench, lifetime + MARGIN_MS);
  return { ...subscription, ttlMs: LONGEST_WAIT_MS };
}

const stops = check({
  id: "webhooks.expiry.silence",
  requirement: "webhooks.expiry.silence",
  needs: ["trigger"],
  async run(bench) {
    const subscription = await expired(bench);
    const missed = await emittedAndSettled(bench);
    expectNoDelivery(missed, subscription, "a subscription that was past its refreshBefore");
    await deliveredTo(bench, [await subscribed(bench.agents, subscription)]);
    expectNoDelivery(
      missed,
      subscription,
      "a renewed subscription, though it happened while that was expired",
    );
  },
});

const inactive = check({
  id: "webhooks.expiry.inactive",
  requirement: "webhooks.owner.approvals",
  needs: ["ownerApi", "ownerToken"],
  async run(bench) {
    const entry = await listedEntry(bench, await expired(bench));
    ensure(entry, "An expired subscription is missing from the approvals, though it has not ended.");
    ensure(
      entry.active === false,
      `An expired subscription is listed with ${quote(entry.active)} as active.`,
    );
  },
});

export const expiryChecks = [stops, inactive];
