import type { CheckContext } from "../../runner/check.js";
import type { TokenName } from "../../runner/credentials.js";
import { untested } from "../../runner/outcomes.js";
import type { Need } from "../../runner/settings.js";
import { SCOPE } from "../../spec/events.js";
import type { EdgeServer } from "../../spec/generated/events.js";
import { UNSUBSCRIBE } from "../../targets/edge/account.js";
import { paramsOf } from "../../targets/edge/subscriber.js";
import { type RpcReply, toRpcReply } from "../../targets/mcp/reply.js";
import { expectRefusal, expectStatus } from "../shared/expect.js";
import { check, type EdgeCheck, type EdgeTools, EVENTS, listedEvents } from "./tools.js";

type Context = CheckContext & EdgeTools;

const OTHER_BOT = "bot_conformance_other";

interface Misuse {
  name: string;
  sent: string;
  token: TokenName;
  /** What the guide's own edge answers. Any other refusal is only a warning. */
  statuses: number[];
  needs?: Need[];
  /** Where the token is sent, if not to this server. */
  urlIn?(context: Context): Promise<string>;
}

/** The same request as the one that lists this server's events, with another token or URL. */
async function listWith(context: Context, { token, urlIn }: Misuse): Promise<RpcReply> {
  const { endpoint, settings } = context;
  await listedEvents(endpoint);
  const { dialect } = await endpoint.support(await endpoint.anyEra());
  const tweaks = { id: 1, credential: settings.credentials[token] };
  const request = endpoint.connection.channel.post(dialect, { method: EVENTS.method }, tweaks);
  // A fixed header, since this 401 is no reason to renew the token or to doubt the target.
  const headers = { ...request.headers, Authorization: `Bearer ${await request.credential?.current()}` };
  const url = (await urlIn?.(context)) ?? request.url;
  return toRpcReply(
    await endpoint.http({ ...request, url, headers, credential: undefined }),
    EVENTS.method,
    tweaks.id,
  );
}

function refusalChecks(misuse: Misuse): EdgeCheck[] {
  const needs = [misuse.token, ...(misuse.needs ?? [])];
  const sent = `events/list with ${misuse.sent}`;
  return [
    check({
      id: `events.tokens.${misuse.name}.refused`,
      requirement: "events.tokens.refused",
      needs,
      run: async (context) => expectRefusal(await listWith(context, misuse), sent),
    }),
    check({
      id: `events.tokens.${misuse.name}.status`,
      requirement: "events.tokens.status",
      needs,
      run: async (context) => expectStatus(await listWith(context, misuse), misuse.statuses, sent),
    }),
  ];
}

/** The URL of one server, for the token of the other. */
function across(option: "edge" | "botEdge"): (context: Context) => Promise<string> {
  return async ({ settings }) => {
    const { edge = "", botEdge = "", credentials } = settings;
    if (new URL(edge).origin !== new URL(botEdge).origin) {
      untested(
        "A token goes only to the origin that it was given for. Needs --edge and --bot-edge on one origin.",
      );
    }
    if ((await credentials.edgeToken?.current()) === (await credentials.botToken?.current())) {
      untested("One token was given for both servers. Needs a token of its own for each.");
    }
    return settings[option] ?? "";
  };
}

const noToken = check({
  id: "events.tokens.absent",
  requirement: "events.tokens.required",
  async run({ endpoint, subscriber }) {
    await listedEvents(endpoint);
    // No mode is valid, so that even a host that lets this through subscribes nobody.
    const params = paramsOf(subscriber.wish({ mode: "none" }));
    const tweaks = { credential: undefined, headers: { Authorization: null } };
    for (const call of [
      { method: EVENTS.method },
      { method: "events/subscribe", params },
      { method: UNSUBSCRIBE, params },
    ]) {
      expectStatus(
        await endpoint.send(await endpoint.anyEra(), call, tweaks),
        [401],
        `${call.method} with no token`,
      );
    }
  },
});

function unscoped(server: EdgeServer, token: TokenName): Misuse {
  return { name: "unscoped", sent: `a token that lacks ${SCOPE[server]}`, token, statuses: [403] };
}

// A token of the other server has the wrong audience and the wrong scope, so either status fits.
const MISUSES: Record<EdgeServer, Misuse[]> = {
  agents: [
    unscoped("agents", "unscopedEdgeToken"),
    {
      name: "other-server",
      sent: "the bot connector's token",
      token: "botToken",
      statuses: [401, 403],
      needs: ["botEdge"],
      urlIn: across("edge"),
    },
  ],
  bot: [
    unscoped("bot", "unscopedBotToken"),
    {
      name: "other-server",
      sent: "the agents server's token",
      token: "edgeToken",
      statuses: [401, 403],
      urlIn: across("botEdge"),
    },
    {
      name: "other-bot",
      sent: `this bot's token, at the connector of ${OTHER_BOT},`,
      token: "botToken",
      statuses: [401],
      urlIn: async ({ endpoint }) => new URL(OTHER_BOT, endpoint.url.replace(/\/+$/, "")).href,
    },
  ],
};

export function tokenChecks(server: EdgeServer): EdgeCheck[] {
  return [noToken, ...MISUSES[server].flatMap(refusalChecks)];
}
