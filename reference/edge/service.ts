import { eventsOf } from "../../spec/events.js";
import { UnsubscribeParams } from "../../spec/generated/events.js";
import { NoInput } from "../../spec/generated/tools.js";
import { SUITE } from "../../support/package-files.js";
import type { McpService } from "../mcp/endpoint.js";
import { canonicalList } from "../mcp/lists.js";
import { defineTool, type ServedTool, toolMethods } from "../mcp/tools.js";
import { type Approval, serverOf, targetOf } from "./approvals.js";
import { describeEvent } from "./catalog.js";
import type { Edge } from "./edge.js";
import { subscribe } from "./subscribe.js";

/** What the agents server, or a bot connector, offers one approved app. */
export function edgeService(edge: Edge, approval: Approval): McpService {
  const { subscriptions } = edge;
  const server = serverOf(approval);
  return {
    info: { name: `allternit-reference-${server}`, version: SUITE.version },
    instructions: "A reference edge. Subscribe to an event to get it as a signed webhook.",
    capabilities: { tools: { listChanged: false }, events: { listChanged: false } },
    methods: {
      ...toolMethods(edgeTools(edge, approval)),
      "events/list": (params) => ({
        events: canonicalList(params, eventsOf(server).map(describeEvent), "name"),
      }),
      "events/subscribe": (params) => subscribe(edge, approval, params),
      "events/unsubscribe"(params) {
        if (!UnsubscribeParams.is(params)) return {};
        const { name, arguments: filters = {}, delivery } = params;
        subscriptions.end(subscriptions.idOf({ approval, url: delivery.url, name, filters }));
        return {};
      },
    },
  };
}

function edgeTools({ subscriptions }: Edge, approval: Approval): ServedTool[] {
  return [
    defineTool({
      name: "get_approval",
      description: "Say which app this is, and for which server it is approved.",
      input: NoInput,
      run: () => ({ client: approval.client, target: targetOf(approval) }),
    }),
    defineTool({
      name: "list_subscriptions",
      description: "List this app's subscriptions on this server.",
      input: NoInput,
      run: () => ({ subscriptions: subscriptions.of(approval).map((each) => subscriptions.describe(each)) }),
    }),
  ];
}
