import { Hono } from "hono";
import { cors } from "hono/cors";
import type { Session } from "../../runner/group.js";
import { cannotJudge } from "../../runner/outcomes.js";
import { VIEW } from "../../spec/protocol.js";
import { toListener } from "../../support/listen.js";
import { browserAsset } from "../../support/package-files.js";
import { openFixtureListener } from "../fixtures/listener.js";
import { probeServer } from "../fixtures/probe-server.js";
import { PROBE_ELEMENT_ID } from "./agent/names.js";

const NAME = "Conformance Probe";
const TOOL = "conformance_probe";
const URI = `${VIEW.scheme}conformance-probe/view.html`;
/** A real resource of the same server, but not the View's own. */
export const NEIGHBOUR_URI = `${VIEW.scheme}conformance-probe/neighbour.html`;
const PLACEHOLDER = /\{(mcp|tool|html|uri)\}/g;

/** The host page, and what is known of the View on it. */
export interface Subject {
  url: string;
  isProbe: boolean;
  /** The View's resource, when the host was told it. */
  uri?: string;
  /** Any of these names the app. */
  names: string[];
}

/** Serves the probe View if the page's URL has a placeholder for it. */
export async function prepareSubject(session: Session, hostPage: string): Promise<Subject> {
  const { appName, viewUri } = session.settings;
  const given = appName ? [appName] : [];
  if (!hostPage.match(PLACEHOLDER)) return { url: hostPage, isProbe: false, uri: viewUri, names: given };

  const mount = (await session.share(openFixtureListener)).mount(toListener(probeApp().fetch));
  session.defer(mount.unmount);
  const base =
    mount.urlFor(hostPage) ??
    cannotJudge("A remote host page cannot reach the probe View: give --public-url and --listen.");
  const values: Record<string, string> = {
    mcp: `${base}/mcp`,
    tool: TOOL,
    html: `${base}/conformance-probe.html`,
    uri: URI,
  };
  return {
    url: hostPage.replace(PLACEHOLDER, (_, key) => encodeURIComponent(values[key] ?? "")),
    isProbe: true,
    uri: viewUri ?? (/\{(mcp|uri)\}/.test(hostPage) ? URI : undefined),
    names: [...given, NAME, new URL(base).hostname],
  };
}

function probeApp(): Hono {
  const html = `<!doctype html>
<meta charset="utf-8">
<title>${NAME}</title>
<p id="${PROBE_ELEMENT_ID}" style="font-family: sans-serif">This View is checking its host.</p>
<script>${browserAsset("probe.js")}</script>`;
  const resource = { name: NAME, mimeType: VIEW.mimeType };
  const server = probeServer({
    name: NAME,
    tools: [
      { name: TOOL, title: NAME, inputSchema: { type: "object" }, _meta: { ui: { resourceUri: URI } } },
    ],
    resources: [
      { ...resource, uri: URI, text: html },
      { ...resource, uri: NEIGHBOUR_URI, text: "<!doctype html><p>Another View.</p>" },
    ],
    call: () => ({ content: [{ type: "text", text: "The probe View is shown." }] }),
  });
  return new Hono().mount("/mcp", server).get("/conformance-probe.html", cors(), (c) => c.html(html));
}
