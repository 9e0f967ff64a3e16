import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { HookRequest } from "../../../spec/generated/attachments.js";
import type { Connector, Connectors } from "./connectors.js";
import { readBody } from "./rest.js";

/** What `--connector-hook` calls. It goes to the store directly, as an operator's script would. */
export function hookRoute(connectors: Connectors): Hono {
  return new Hono().post("/", async (c) => {
    const { op, connectorId } = await readBody(c, HookRequest);
    const connector = connectors.find(connectorId);
    if (op === "seed" && connector) seed(connector);
    return c.json(connectors.holdings(connectorId));
  });
}

function seed({ signIn, bindings, subscriptions }: Connector): void {
  signIn.saveTokens({ access_token: randomUUID(), token_type: "Bearer" });
  bindings.add("agent_seeded");
  subscriptions.push({ name: "seeded.event", delivery: { url: "https://receiver.invalid/" } });
}
