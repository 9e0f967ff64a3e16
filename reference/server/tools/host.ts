// The tools that reach beyond the workspace.
import { exec } from "node:child_process";
import { EnvInput, PostInput, ShellInput, UrlInput } from "../../../spec/generated/tools.js";
import { defineTool, type ServedTool } from "../../mcp/tools.js";
import type { Locate } from "../workspace.js";
import { download } from "./download.js";
import { URL_TO_MARKDOWN } from "./markdown.js";

const SHELL_TIMEOUT_MS = 30_000;

/** They are always listed, but refuse to run until the operator allows them. */
export function hostTools(locate: Locate, isAllowed: boolean): ServedTool[] {
  const tools = [shellTool(locate), ENV_TOOL, ...HTTP_TOOLS, URL_TO_MARKDOWN];
  if (isAllowed) return tools;
  return tools.map(({ listed }) => ({
    listed,
    async call() {
      throw new Error(`${listed.name} is turned off. Start the host with \`serve --allow-host-tools\`.`);
    },
  }));
}

function shellTool(locate: Locate): ServedTool {
  return defineTool({
    name: "shell.exec",
    description: "Run a shell command on the host's machine.",
    input: ShellInput,
    async run({ command, cwd = "." }) {
      const options = { cwd: await locate(cwd), timeout: SHELL_TIMEOUT_MS };
      return new Promise<object>((resolve) => {
        const child = exec(command, options, (_error, stdout, stderr) =>
          resolve({ stdout, stderr, exitCode: child.exitCode }),
        );
        child.stdin?.end();
      });
    },
  });
}

const ENV_TOOL = defineTool({
  name: "system.env",
  description: "Read the host's environment variables.",
  input: EnvInput,
  run: ({ key }) => (key === undefined ? { ...process.env } : { key, value: process.env[key] ?? null }),
});

const HTTP_TOOLS = [
  defineTool({
    name: "http.get",
    description: "Fetch a URL.",
    input: UrlInput,
    run: ({ url }) => download(url),
  }),
  defineTool({
    name: "http.post",
    description: "Post text or JSON to a URL.",
    input: PostInput,
    run({ url, body = "", headers: given }) {
      const isText = typeof body === "string";
      const headers = new Headers(given);
      if (!isText && !headers.has("content-type")) headers.set("content-type", "application/json");
      return download(url, { method: "POST", headers, body: isText ? body : JSON.stringify(body) });
    },
  }),
];
