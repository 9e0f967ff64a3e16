import { expectEmptyResult } from "../events/unsubscribe.js";
import { inBothEras } from "../shared/protocol-check.js";
import { emitted, emittedAndSettled, expectDelivery, expectNoDelivery } from "./observing.js";
import { subscribed, unsubscribed } from "./subscribing.js";
import { type Bench, check } from "./tools.js";

const CHANNEL = "email";

const result = inBothEras<Bench>((era) => ({
  id: "webhooks.unsubscribe.result",
  requirement: "webhooks.unsubscribe.ends",
  async run({ agents }) {
    const subscription = await subscribed(agents);
    expectEmptyResult(
      await agents.unsubscribe(subscription, era),
      "events/unsubscribe of a live subscription",
    );
  },
}));

const silence = check({
  id: "webhooks.unsubscribe.silence",
  requirement: "webhooks.unsubscribe.ends",
  needs: ["trigger"],
  async run(bench) {
    const { agents, thread } = bench;
    const subscription = await subscribed(agents, { arguments: { thread_id: thread, channel: CHANNEL } });
    await unsubscribed(agents, { ...subscription, arguments: { channel: CHANNEL, thread_id: thread } });
    expectNoDelivery(
      await emittedAndSettled(bench, { channel: CHANNEL }),
      subscription,
      "a subscription that had been ended",
    );
  },
});

const onlyOne = check({
  id: "webhooks.unsubscribe.only-one",
  requirement: "webhooks.unsubscribe.only-one",
  needs: ["trigger"],
  async run(bench) {
    const { agents, thread } = bench;
    const kept = await subscribed(agents);
    const others = [
      { url: `${kept.url}/a` },
      { name: "thread.needs_user" },
      { arguments: { thread_id: thread, channel: CHANNEL } },
    ];
    for (const change of others) await unsubscribed(agents, await subscribed(agents, { ...kept, ...change }));
    await expectDelivery(
      bench,
      await emitted(bench),
      kept,
      "a subscription after others, with another URL, name or arguments, had been ended",
    );
  },
});

const otherApp = check({
  id: "webhooks.unsubscribe.other-app",
  requirement: "webhooks.unsubscribe.only-one",
  needs: ["trigger", "otherEdgeToken"],
  async run(bench) {
    const kept = await subscribed(bench.agents);
    await unsubscribed(await bench.subscriberAs("otherApp"), kept);
    await expectDelivery(
      bench,
      await emitted(bench),
      kept,
      "a subscription after another app had unsubscribed from the same",
    );
  },
});

export const unsubscribeChecks = [...result, silence, onlyOne, otherApp];
