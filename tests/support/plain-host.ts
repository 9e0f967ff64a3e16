// Attachments built another way than in the reference, which here supplies only tokens and native tools.
// Servers are shared among users, the client is written by hand, and no reply is that of the linked page.
import { byBytes, calling, idIn, isCall, isRoute, redirected } from "./attachments.js";
import { rpcResult, type Tamper } from "./tamper.js";

const VERSION_KEY = "io.modelcontextprotocol/protocolVersion";

interface Build {
  era?: "legacy" | "modern";
  lacks?: "pages" | "streams" | "sessions";
}

async function connect({ url, headers: given }, { era = "legacy", lacks }: Build) {
  const headers = new Headers({
    ...given,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  });
  const _meta = era === "modern" ? { [VERSION_KEY]: "2026-07-28" } : undefined;
  const ask = async (method, params = {}) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { ...params, _meta } });
    const response = await fetch(url, { method: "POST", headers, body });
    const session = response.headers.get("mcp-session-id");
    if (session && lacks !== "sessions") headers.set("mcp-session-id", session);
    const text = await response.text();
    return JSON.parse((lacks !== "streams" && /^data: (.*)$/m.exec(text)?.[1]) || text).result;
  };
  if (era === "legacy") await ask("initialize", { protocolVersion: "2024-11-05" });
  const tools = [];
  let cursor;
  do {
    const page = await ask("tools/list", { cursor });
    tools.push(...page.tools);
    cursor = page.nextCursor;
  } while (cursor && lacks !== "pages");
  return { ask, tools };
}

export function plainHost(build: Build = {}): Tamper {
  const servers = new Map();
  const attachedTools = () =>
    [...servers].flatMap(([id, { ask, tools }]) =>
      tools.map((tool) => ({ tool, ask, name: `${id}.${tool.name}` })),
    );

  const routes = {
    "GET /servers": () => ({ status: 200, json: [...servers.keys()].map((server_id) => ({ server_id })) }),
    async "POST /servers"({ message }) {
      if (servers.has(message.id)) return { status: 409 };
      const server = await connect(message, build).catch(() => undefined);
      if (server) servers.set(message.id, server);
      return { status: server ? 200 : 422, json: { ok: Boolean(server) } };
    },
    "GET /servers/:id": (request) =>
      servers.has(idIn(request)) ? { status: 200, json: { server_id: idIn(request) } } : { status: 410 },
    "DELETE /servers/:id"(request) {
      servers.delete(idIn(request));
      return { status: 204 };
    },
  };

  return async (request, next) => {
    const route = Object.keys(routes).find((each) => isRoute(request, each));
    if (route) {
      const admission = await next(redirected(request, "GET", "/servers"));
      return admission.status === 401 ? admission : routes[route](request);
    }
    const attached = isCall(request) && attachedTools().find(({ name }) => name === request.params.name);
    const reply = await next();
    if (attached && reply.status === 200) {
      // A native call supplies the era's own fields, and the whole remote result goes into its text.
      const { json } = await next(calling(request, { name: "system.info", arguments: {} }));
      const result = await attached.ask("tools/call", {
        name: attached.tool.name,
        arguments: request.params.arguments,
      });
      return rpcResult(request, {
        ...json.result,
        structuredContent: undefined,
        content: [{ type: "text", text: JSON.stringify(result) }],
      });
    }
    const tools = reply.json?.result?.tools;
    tools?.push(...attachedTools().map(({ tool, name }) => ({ ...tool, name })));
    tools?.sort(byBytes);
    return reply;
  };
}
