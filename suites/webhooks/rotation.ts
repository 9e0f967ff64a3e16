import { inapplicable } from "../../runner/outcomes.js";
import { secretOf } from "../../targets/edge/subscriber.js";
import { deliveriesOf } from "../../targets/edge/trigger.js";
import { failChallenge } from "./failed-challenge.js";
import { delivered, emitted, emittedAndSettled } from "./observing.js";
import { expectSigned } from "./signatures.js";
import { subscribed } from "./subscribing.js";
import { check } from "./tools.js";

const bothSignatures = check({
  id: "webhooks.rotation.both-signatures",
  requirement: "webhooks.rotation.both-signatures",
  async run(bench) {
    const first = await subscribed(bench.agents);
    const rotated = await subscribed(bench.agents, { ...first, secret: secretOf() });
    // A further refresh does not cut the hour short.
    await subscribed(bench.agents, rotated);
    const message = await delivered(bench, await emitted(bench), rotated);
    expectSigned(message, rotated.secret, "A delivery after a change of secret", "the new secret");
    expectSigned(message, first.secret, "A delivery just after a change of secret", "the old secret too");
  },
});

const afterFailure = check({
  id: "webhooks.rotation.failed",
  requirement: "webhooks.challenge.new-secret",
  async run(bench) {
    const first = await subscribed(bench.agents);
    await failChallenge(bench.agents, { ...first, secret: secretOf() });
    const [message] = deliveriesOf(await emittedAndSettled(bench), first.callback);
    if (!message) inapplicable("The edge stops delivering when the challenge of a new secret fails.");
    expectSigned(
      message,
      first.secret,
      "A delivery after a new secret had failed its challenge",
      "the old secret",
    );
  },
});

export const rotationChecks = [bothSignatures, afterFailure];
