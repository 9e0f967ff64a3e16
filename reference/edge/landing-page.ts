import { html } from "hono/html";
import { SCOPE } from "../../spec/events.js";
import { ALL_VERSIONS } from "../../spec/protocol.js";
import { OWNER_CATALOG } from "./catalog.js";

export function landingPage(agentsUrl: string, botUrl: string): ReturnType<typeof html> {
  const rows = OWNER_CATALOG.events.map(
    ({ name, description, servers }) =>
      html`<tr><td><code>${name}</code></td><td>${description}</td><td>${servers.join(", ")}</td></tr>`,
  );
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Reference MCP edge</title>
<style>body { font: 1rem/1.5 system-ui; max-width: 50rem; margin: 2rem auto } td, th { padding-right: 1rem; text-align: left }</style>
<h1>Reference MCP edge</h1>
<h2>Servers</h2>
<ul>
  <li>Agents: <code>${agentsUrl}</code>, with the scope <code>${SCOPE.agents}</code></li>
  <li>Bot connector: <code>${botUrl}</code>, with the scope <code>${SCOPE.bot}</code></li>
</ul>
<h2>Protocol versions</h2>
<p>${ALL_VERSIONS.join(", ")}</p>
<h2>Events</h2>
<table><tr><th>Name</th><th>When</th><th>Servers</th></tr>${rows}</table>
</html>`;
}
