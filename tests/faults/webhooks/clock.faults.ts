// Faults that take time to show. Where they can, their hosts hurry.
import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { addOwnSubscriptions, briefLifetimes, clockWith, wrap } from "../../support/edge.js";
import { faultsBeside, IMPATIENT, onAnswer, onMessage, onPost } from "./define.js";

const fault = (name, fails, changes) => faultsBeside()(name, fails, changes, { thorough: true });
const retryingIn = (ms) => ({ clock: clockWith((due) => due && ms) });

function resending() {
  const first = new Map();
  return onPost("event", (post, request) => {
    const key = request.url + request.body;
    return post(first.get(key) ?? first.set(key, request).get(key));
  });
}

function withBriefLifetimes(alter) {
  return {
    alter(edge) {
      briefLifetimes(edge);
      alter(edge);
    },
  };
}

export const faults = [
  faultsBeside()("a slow sender gets to an ended subscription last", ["unsubscribe.silence"], {
    alter({ subscriptions, sender }) {
      wrap(subscriptions, "end", (_, id) => Object.assign(subscriptions.get(id) ?? {}, { hasEnded: true }));
      wrap(sender, "send", async (send, recipient, message, id) => {
        if (message.eventId) await setTimeout(recipient.hasEnded ? 5500 : 3000);
        return send(recipient, message, id);
      });
    },
  }),
  faultsBeside()(
    "404 ends the subscription",
    ["answers.other-failures"],
    onAnswer("event", ({ status }) => status === 404 && { status: 410 }),
    IMPATIENT,
  ),
  fault("retries come every second", ["retry.{first,second}"], retryingIn(1000)),
  fault("each try has a new id", ["retry.same-id"], {
    ...retryingIn(200),
    ...onMessage("event", () => ({ id: randomUUID() })),
  }),
  fault("a retry is the first request again", ["retry.signed-afresh"], {
    ...retryingIn(3000),
    ...resending(),
  }),
  fault("204 is retried", ["retry.only-failures"], {
    ...retryingIn(1000),
    ...onAnswer("event", ({ status }) => status === 204 && { status: 500 }),
  }),
  fault(
    "an expired subscription stays live",
    ["expiry"],
    withBriefLifetimes(({ subscriptions }) => wrap(subscriptions, "isLive", () => true)),
  ),
  faultsBeside()(
    "a refresh moves refreshBefore, but deliveries stop at the first",
    ["lifetime.kept-alive"],
    withBriefLifetimes(({ subscriptions, clock }) => {
      wrap(subscriptions, "save", (save, subscription) => {
        save(subscription);
        subscription.firstExpiry ??= subscription.expiresAt;
      });
      wrap(subscriptions, "matching", (matching, ...given) =>
        matching(...given).filter(({ firstExpiry }) => clock.now() < firstExpiry),
      );
    }),
    { ...IMPATIENT, thorough: true },
  ),
  fault(
    "renewing an expired subscription needs no room",
    ["limit.expired"],
    withBriefLifetimes((edge) => {
      addOwnSubscriptions(edge, 45);
      wrap(
        edge.subscriptions,
        "hasRoomFor",
        (hasRoom, id, approval) => edge.subscriptions.get(id) || hasRoom(id, approval),
      );
    }),
  ),
  fault(
    "expired subscriptions count toward the limit",
    ["limit.expired"],
    withBriefLifetimes((edge) => {
      addOwnSubscriptions(edge, 45);
      wrap(
        edge.subscriptions,
        "hasRoomFor",
        (_, _id, approval) => edge.subscriptions.of(approval).length < 50,
      );
    }),
  ),
];
