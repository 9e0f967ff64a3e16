import { cannotJudge, prerequisite } from "../../runner/outcomes.js";
import { EVENT_ERROR } from "../../spec/events.js";
import type { Era } from "../../spec/generated/report.js";
import { ERROR } from "../../spec/protocol.js";
import type { JsonObject } from "../../support/json.js";
import type { Subscriber, Wish } from "../../targets/edge/subscriber.js";
import { type RpcReply, summarize } from "../../targets/mcp/reply.js";
import { expectError, expectResult, quote } from "../shared/expect.js";

export interface Subscription extends Wish {
  id: unknown;
  result: JsonObject;
  reply: RpcReply;
}

function ruleOutFullQuota(reply: RpcReply): void {
  if (reply.error?.code === EVENT_ERROR.resourceExhausted) {
    cannotJudge(
      `The app has too little room for the suite's subscriptions: one got ${summarize(reply)}. End some of its own.`,
    );
  }
}

/** A full account, or a tunnel that is down, is nobody's fault. */
export function ruleOutSurroundings(reply: RpcReply, { callback }: Wish): void {
  ruleOutFullQuota(reply);
  if (reply.error?.code === EVENT_ERROR.callbackEndpointError && callback.messages.length === 0) {
    cannotJudge(
      `The edge's challenge did not reach the suite (${quote(reply.error.data)}). Does --public-url lead to --listen, with its path kept?`,
    );
  }
}

/** `sent` completes "events/subscribe …". */
export async function expectAccepted(
  subscriber: Subscriber,
  wish: Wish,
  sent: string,
  era?: Era,
): Promise<Subscription> {
  const reply = await subscriber.subscribe(wish, era);
  ruleOutSurroundings(reply, wish);
  const result = expectResult(reply, `events/subscribe ${sent}`);
  return { ...wish, id: result.id, result, reply };
}

/** A subscription that a check builds on, or its control. Give it an earlier one to refresh that. */
export function subscribed(
  subscriber: Subscriber,
  changes: Partial<Wish> = {},
  era?: Era,
): Promise<Subscription> {
  return prerequisite("Subscribing", () =>
    expectAccepted(subscriber, subscriber.wish(changes), "with valid params", era),
  );
}

/** As `expectError`, except that a full quota may lawfully come before any other refusal. */
export function expectRefused(reply: RpcReply, codes: readonly number[], sent: string): JsonObject {
  ruleOutFullQuota(reply);
  return expectError(reply, codes, sent);
}

export async function expectInvalid(
  subscriber: Subscriber,
  changes: Partial<Wish>,
  sent: string,
): Promise<void> {
  expectRefused(
    await subscriber.subscribe(subscriber.wish(changes)),
    [ERROR.invalidParams],
    `events/subscribe ${sent}`,
  );
}

export async function unsubscribed(subscriber: Subscriber, wish: Wish): Promise<void> {
  await prerequisite("Unsubscribing", async () => expectResult(await subscriber.unsubscribe(wish)));
}

/** When a subscription expires, by the host's clock. */
export function expiryOf({ result }: Subscription): number {
  const expiry = typeof result.refreshBefore === "string" ? Date.parse(result.refreshBefore) : Number.NaN;
  return Number.isNaN(expiry)
    ? cannotJudge(`refreshBefore is ${quote(result.refreshBefore)}, which is no time.`)
    : expiry;
}

/** How long it had left when the host answered, whatever the suite's own clock says. */
export function lifetimeOf(subscription: Subscription): number {
  return expiryOf(subscription) - (Date.parse(subscription.reply.headers.date ?? "") || Date.now());
}
