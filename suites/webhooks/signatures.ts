import { Webhook } from "standardwebhooks";
import { ensure } from "../../runner/outcomes.js";
import { EVENT_LIMIT, WEBHOOK_HEADER } from "../../spec/events.js";
import type { Message } from "../../targets/edge/callback.js";
import { quote } from "../shared/expect.js";

/** By the timestamp that the message states, since its age is another check's subject. */
export function expectSigned(
  { headers, body }: Message,
  secret: string,
  subject: string,
  which = "the subscription's secret",
): void {
  const names = [WEBHOOK_HEADER.id, WEBHOOK_HEADER.timestamp, WEBHOOK_HEADER.signature];
  const [id = "", timestamp = "", signatures = ""] = names.map((name) => headers[name]);
  const absent = names.filter((name) => !headers[name]);
  ensure(absent.length === 0, `${subject} has no ${absent.join(" or ")} header.`);
  ensure(
    /^\d+$/.test(timestamp),
    `${subject} has ${quote(timestamp)} as ${WEBHOOK_HEADER.timestamp}, and not whole seconds.`,
  );
  const expected = new Webhook(secret).sign(id, new Date(Number(timestamp) * 1000), body);
  ensure(
    signatures.split(" ").includes(expected),
    `${subject} is not signed with ${which}: "v1," and the base64 HMAC-SHA256 of id.timestamp.body, keyed with the decoded secret.`,
    { expected, actual: signatures },
  );
}

export function expectFresh({ headers, at }: Message, subject: string): void {
  const mostAge = EVENT_LIMIT.timestampAgeMs / 1000;
  const [actual, expected] = [headers[WEBHOOK_HEADER.timestamp], Math.floor(at / 1000)];
  ensure(
    Math.abs(Number(actual) - expected) <= mostAge,
    `The ${WEBHOOK_HEADER.timestamp} of ${subject} is not the time of sending, in seconds, so receivers reject it.`,
    { expected: `within ${mostAge} of ${expected}`, actual: quote(actual) },
  );
}
