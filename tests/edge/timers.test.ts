// What takes the suite too long to see, on a clock that the test moves.
import { expect, test } from "vitest";
import { wrap } from "../support/edge.js";
import { edgeWithApp, newSecret } from "./client.js";

const [MINUTE, HOUR] = [60_000, 3_600_000];

async function recordingApp(status = 200, changes = {}) {
  const got = { challenges: [], others: [] };
  const app = await edgeWithApp(async (request) => {
    const json = await request.json();
    (json.challenge ? got.challenges : got.others).push({
      json,
      headers: request.headers,
      at: app.clock.now(),
    });
    return json.challenge ? Response.json(json) : new Response(null, { status });
  }, changes);
  return { ...app, ...got };
}

test("retries wait 30 s, 2, 10 and 30 min, 1 h and then 2 h each, for 24 h", async () => {
  const app = await recordingApp(503);
  await app.subscribe(newSecret());
  await app.emit();
  await app.clock.advance(48 * HOUR);
  const waits = app.others.slice(1).map(({ at }, index) => (at - app.others[index].at) / MINUTE);
  expect(waits).toEqual([0.5, 2, 10, 30, 60, ...Array(11).fill(120)]);
  expect(new Set(app.others.map(({ headers }) => headers.get("webhook-id"))).size).toBe(1);
});

test("the old secret signs for one hour", async () => {
  const app = await recordingApp();
  await app.subscribe(newSecret());
  await app.subscribe(newSecret());
  for (const ms of [HOUR - 1, 1]) {
    await app.clock.advance(ms);
    await app.emit();
  }
  expect(app.others.map(({ headers }) => headers.get("webhook-signature").split(" ").length)).toEqual([2, 1]);
});

test("a refresh is challenged again after a day, and not before", async () => {
  const app = await recordingApp();
  const secret = newSecret();
  const counts = [];
  for (const ms of [0, 24 * HOUR - 1, 1]) {
    await app.clock.advance(ms);
    await app.subscribe(secret);
    counts.push(app.challenges.length);
  }
  expect(counts).toEqual([1, 1, 2]);
});

test("deliveries stop at refreshBefore", async () => {
  const app = await recordingApp();
  await app.subscribe(newSecret(), { ttlMs: MINUTE });
  for (const ms of [MINUTE - 1, 1]) {
    await app.clock.advance(ms);
    await app.emit({ ms });
  }
  expect(app.others.map(({ json }) => json.data)).toEqual([{ ms: MINUTE - 1 }]);
});

test("the address is checked again at each delivery", async () => {
  let isAllowed = true;
  const app = await recordingApp(200, {
    alter: ({ guard }) =>
      wrap(guard, "addressOf", (addressOf, url) => (isAllowed ? addressOf(url) : undefined)),
  });
  await app.subscribe(newSecret());
  isAllowed = false;
  await app.emit();
  expect(app.others).toHaveLength(0);
  isAllowed = true;
  await app.clock.advance(MINUTE);
  expect(app.others).toHaveLength(1);
});

test("revoking an approval ends its subscriptions with a message, and its token", async () => {
  const app = await recordingApp();
  await app.subscribe(newSecret());
  const { approvals } = await app.asOwner("GET", "/api/v1/mcp/approvals");
  expect(await app.asOwner("DELETE", `/api/v1/mcp/approvals/${approvals[0].id}`)).toEqual({ ok: true });
  await app.emit();
  expect(app.others.map(({ json }) => json.error.data.reason)).toEqual(["approval_revoked"]);
  expect((await app.subscribe(newSecret())).status).toBe(401);
});
