import { verifyWebhookRequest } from "@modelcontextprotocol/client/ext/events";
import { expect, test } from "vitest";
import { edgeWithApp, newSecret } from "./client.js";

test("verifyWebhookRequest accepts a challenge, a delivery, a rotated delivery and the terminated message", async () => {
  const [first, second] = [newSecret(), newSecret()];
  let known = first;
  const seen = [];
  const app = await edgeWithApp(async (request) => {
    const verified = await verifyWebhookRequest(request, {
      forSubscription: () => [known],
      pending: () => [second],
    });
    seen.push(verified);
    return verified.response ?? new Response(null, { status: 204 });
  });

  const { result } = await app.subscribe(first);
  await app.emit({ call_id: "é日本😀" });
  await app.subscribe(second);
  await app.emit();
  known = second;
  await app.emit();
  await app.asOwner("DELETE", `/api/v1/mcp/events/subscriptions/${result.id}`);
  await app.clock.advance(0);

  expect(seen.map(({ kind }) => kind)).toEqual([
    "verification",
    "event",
    "verification",
    "event",
    "event",
    "terminated",
  ]);
  expect(seen[1]).toMatchObject({
    subscriptionId: result.id,
    event: { name: "call.ended", data: { call_id: "é日本😀" } },
  });
});

test("it rejects what the edge signs with another secret", async () => {
  const other = [newSecret()];
  const app = await edgeWithApp(
    async (request) =>
      (await verifyWebhookRequest(request, { forSubscription: () => other, pending: () => other })).response,
  );
  expect((await app.subscribe(newSecret())).error).toMatchObject({
    code: -32015,
    data: { reason: "http_4xx" },
  });
});
