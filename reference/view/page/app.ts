import type { ListToolsResult, ReadResourceResult, Tool } from "../../../spec/generated/protocol.js";
import { ERROR } from "../../../spec/protocol.js";
import { isJsonObject, type JsonObject, parseJson } from "../../../support/json.js";
import { RpcFailure } from "../../mcp/failure.js";
import { callApi } from "./api.js";

const LARGEST_HTML_BYTES = 2 * 1024 * 1024;

/** A View's resource, and what stands behind it. */
export interface App {
  /** What prompts call it. An HTML file that was given no name goes by its `appInfo`. */
  name?: string;
  html: string;
  uri?: string;
  csp?: unknown;
  /** The tool call that shows it. */
  call?: { arguments: JsonObject; result: unknown };
  /** The tools of its server whose `visibility` leaves apps out. */
  barredTools?: string[];
  askServer(method: string, params: JsonObject): Promise<unknown>;
}

/** The app that the page's query names, if it names one. */
export async function loadApp(query: Record<string, string | undefined>): Promise<App | undefined> {
  const { mcp, html } = query;
  const app = mcp ? await fromServer(mcp, query) : html ? await fromFile(html, query) : undefined;
  if (app && new Blob([app.html]).size > LARGEST_HTML_BYTES) throw new Error("Its HTML is over 2 MiB.");
  return app;
}

async function fromFile(url: string, { name, uri }: Record<string, string | undefined>): Promise<App> {
  return {
    name: name || undefined,
    html: await callApi("download", { url }),
    uri,
    askServer: () => Promise.reject(new RpcFailure(ERROR.methodNotFound, "This View has no MCP server")),
  };
}

async function fromServer(url: string, query: Record<string, string | undefined>): Promise<App> {
  const askServer = <Result>(method: string, params: JsonObject): Promise<Result> =>
    callApi("mcp", { url, method, params });
  const args = parseJson(query.arguments || "{}");
  if (!isJsonObject(args)) throw new Error("The arguments are not a JSON object.");

  const { tools } = await askServer<ListToolsResult>("tools/list", {});
  const tool = tools.find((each) => viewOf(each) && (!query.tool || each.name === query.tool));
  if (!tool) throw new Error(`The server has no tool ${query.tool ? `${query.tool} ` : ""}with a View.`);
  const uri = viewOf(tool);
  const [{ contents }, result] = await Promise.all([
    askServer<ReadResourceResult>("resources/read", { uri }),
    askServer("tools/call", { name: tool.name, arguments: args }),
  ]);
  const [resource] = contents;
  if (resource?.text === undefined) throw new Error(`${uri} has no text.`);
  const { csp } = uiOf(resource);
  const call = { arguments: args, result };
  const barredTools = tools.filter(isBarredToApps).map(({ name }) => name);
  const name = query.name || tool.title || tool.name;
  return { name, html: resource.text, uri, csp, call, barredTools, askServer };
}

function uiOf({ _meta }: Pick<Tool, "_meta">): JsonObject {
  return isJsonObject(_meta?.ui) ? _meta.ui : {};
}

function isBarredToApps(tool: Tool): boolean {
  const { visibility } = uiOf(tool);
  return Array.isArray(visibility) && !visibility.includes("app");
}

function viewOf(tool: Tool): string | undefined {
  const { resourceUri } = uiOf(tool);
  return typeof resourceUri === "string" ? resourceUri : undefined;
}
