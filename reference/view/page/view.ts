import { type AppsInitializeResult, WebUrl } from "../../../spec/generated/view.js";
import { APPS, APPS_VERSION, EXTENSION } from "../../../spec/view.js";
import { isJsonObject, type JsonObject } from "../../../support/json.js";
import { invalidParams, readParams } from "../../mcp/failure.js";
import type { App } from "./app.js";
import { Bridge, type Peer, SANDBOX_ORIGIN } from "./bridge.js";
import { element, link } from "./dom.js";
import { ADVERTISEMENT, Extension } from "./extension.js";
import type { Prompts } from "./prompts.js";
import type { Workspace } from "./workspace.js";

const FORWARDED = ["tools/call", "resources/list", "resources/read", "resources/templates/list"];
const CAPABILITIES = {
  openLinks: {},
  serverTools: {},
  serverResources: {},
  message: { text: {} },
  updateModelContext: { text: {}, structuredContent: {} },
};
const TEARDOWN_MS = 1000;
const DARK = matchMedia("(prefers-color-scheme: dark)");

type DisplayMode = "inline" | "fullscreen";

/** Where a View is shown. */
export interface Place {
  container: HTMLElement;
  onNamed?(): void;
  onRemoved?(): void;
}

/** One View on the page, and the standard methods of MCP Apps that it may call. */
export class View implements Peer {
  private readonly frame = element("iframe", {
    title: "App",
    src: SANDBOX_ORIGIN,
    sandbox: "allow-scripts allow-same-origin allow-forms",
  });
  private readonly bridge = new Bridge(this.frame, this);
  private readonly extension: Extension;
  private isLeaving = false;

  constructor(
    private readonly app: App,
    private readonly place: Place,
    private readonly workspace: Workspace,
    private readonly prompts: Prompts,
  ) {
    this.extension = new Extension(
      app,
      workspace,
      async (prompt) => !this.isLeaving && prompts.ask(this, prompt),
    );
    place.container.append(this.frame);
  }

  async serve(method: string, params: JsonObject): Promise<unknown> {
    if (method === "tools/call" && this.app.barredTools?.includes(String(params.name)))
      throw invalidParams(`the tool ${params.name} is not visible to apps`);
    if (FORWARDED.includes(method)) return this.app.askServer(method, params);
    switch (method) {
      case APPS.initialize:
        return this.initialize(params);
      case APPS.requestDisplayMode:
        return { mode: this.display(params.mode === "fullscreen" ? "fullscreen" : "inline") };
      case APPS.openLink: {
        const url = readParams(WebUrl, params.url);
        return this.note("Link", link(url, url));
      }
      case APPS.message:
        return this.note("Message", textOf(params));
      case APPS.updateModelContext:
        return this.note("Context for the model", textOf(params));
      case "ping":
        return {};
      default:
        return this.extension.serve(method, params);
    }
  }

  hear(method: string, params: JsonObject): void {
    const { html, csp, call } = this.app;
    if (method === APPS.proxyReady) this.bridge.notify(APPS.resourceReady, { html, csp });
    if (method === APPS.initialized && call) {
      this.bridge.notify(APPS.toolInput, { arguments: call.arguments });
      this.bridge.notify(APPS.toolResult, call.result);
    }
    if (method === APPS.sizeChanged && typeof params.height === "number")
      this.frame.height = `${params.height}`;
    if (method === APPS.requestTeardown) void this.remove();
  }

  display(mode: DisplayMode): DisplayMode {
    this.place.container.classList.toggle("fullscreen", mode === "fullscreen");
    this.bridge.notify(APPS.contextChanged, { displayMode: mode });
    return mode;
  }

  async remove(): Promise<void> {
    if (this.isLeaving) return;
    this.isLeaving = true;
    this.prompts.declineFor(this);
    await this.bridge.request(APPS.teardown, TEARDOWN_MS);
    this.bridge.close();
    this.frame.remove();
    this.place.container.classList.remove("fullscreen");
    this.place.onRemoved?.();
  }

  private initialize({ appInfo }: JsonObject): AppsInitializeResult {
    if (isJsonObject(appInfo) && typeof appInfo.name === "string") this.app.name ??= appInfo.name;
    this.place.onNamed?.();
    const advertised = { [EXTENSION.key]: ADVERTISEMENT };
    return {
      protocolVersion: APPS_VERSION,
      hostInfo: { name: "reference-view-host", version: `${EXTENSION.version}` },
      hostCapabilities: { ...CAPABILITIES, ...advertised },
      hostContext: {
        theme: DARK.matches ? "dark" : "light",
        displayMode: "inline",
        availableDisplayModes: ["inline", "fullscreen"],
        locale: navigator.language,
        platform: "web",
        ...advertised,
      },
    };
  }

  private note(kind: string, content: Node | string): object {
    this.workspace.note(kind, content);
    return {};
  }
}

function textOf({ content, structuredContent }: JsonObject): string {
  const blocks = [content].flat().filter(isJsonObject);
  return (
    blocks.map((block) => block.text ?? `[${block.type}]`).join("\n") ||
    JSON.stringify(structuredContent ?? {})
  );
}
