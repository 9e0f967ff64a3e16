// The View behind the agent tools: it shows the runs in the tool's result.
import type { Run } from "./runs.js";

const HANDSHAKE_ID = "runs-view";

function post(message: object): void {
  parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

function show(runs: Run[]): void {
  const items = runs.map(({ tool, status, startedAt }) =>
    Object.assign(document.createElement("li"), { textContent: `${tool}: ${status} (${startedAt})` }),
  );
  document.querySelector("ul")?.replaceChildren(...items);
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data?.id === HANDSHAKE_ID && data.result) post({ method: "ui/notifications/initialized" });
  if (data?.method === "ui/notifications/tool-result") show(data.params?.structuredContent?.runs ?? []);
  if (data?.method === "ui/resource-teardown") post({ id: data.id, result: {} });
});

post({
  id: HANDSHAKE_ID,
  method: "ui/initialize",
  params: { protocolVersion: "2026-01-26", appInfo: { name: "Runs", version: "1" }, appCapabilities: {} },
});
