// Servers on the official SDKs, for the reference to attach. Each has the tools `add` and `greet`.
import { randomUUID } from "node:crypto";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

const INFO = { name: "sdk-server", version: "1.0.0" };
const sum = ({ a, b }) => ({ content: [{ type: "text", text: String(a + b) }] });

export function modernServer(options = {}) {
  const handler = createMcpHandler(() => {
    const server = new McpServer(INFO);
    server.registerTool("greet", {}, () => ({ content: [{ type: "text", text: "No" }], isError: true }));
    server.registerTool("add", { inputSchema: z.object({ a: z.number(), b: z.number() }) }, sum);
    return server;
  }, options);
  return (request) => handler.fetch(request);
}

/** It keeps sessions, and lists one tool a page. */
export function legacyServer({ enableJsonResponse = false } = {}) {
  const sessions = new Map();
  const open = async () => {
    const server = new Server(INFO, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, ({ params }) => ({
      tools: [{ name: params?.cursor ?? "greet", inputSchema: { type: "object" } }],
      nextCursor: params?.cursor ? undefined : "add",
    }));
    server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
      params.name === "add"
        ? sum(params.arguments)
        : { content: [{ type: "text", text: "No" }], isError: true },
    );
    const transport = new WebStandardStreamableHTTPServerTransport({
      enableJsonResponse,
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => sessions.set(id, transport),
      onsessionclosed: (id) => sessions.delete(id),
    });
    await server.connect(transport);
    return transport;
  };
  const fetch = async (request) => {
    const id = request.headers.get("mcp-session-id");
    const transport = id ? sessions.get(id) : await open();
    return transport?.handleRequest(request) ?? new Response(null, { status: 404 });
  };
  return Object.assign(fetch, { sessions });
}
