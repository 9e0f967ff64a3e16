// Shows the View whose HTML is at `?html=`, and whose resource is `&uri=`.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
import { declineOpenPrompt } from "./consent.js";
import { ADVERTISEMENT, serveExtension } from "./extension.js";

const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

function note(effect: string): void {
  document.querySelector("ol")?.append(Object.assign(document.createElement("li"), { textContent: effect }));
}

async function show(html: string, resourceUri: string | null): Promise<void> {
  const frame = Object.assign(document.createElement("iframe"), { title: "App", sandbox: "allow-scripts" });
  const view = document.querySelector("main")?.appendChild(frame).contentWindow as Window;

  const extension = { "x-allternit": ADVERTISEMENT };
  const capabilities = { logging: {}, ...extension };
  const bridge = new AppBridge(null, { name: "app-bridge-host", version: "1.0.0" }, capabilities, {
    hostContext: extension,
  });
  // AppBridge serves the standard, and hands on every method that it does not know.
  bridge.fallbackRequestHandler = ({ method, params }) =>
    serveExtension(method, params, { name: bridge.getAppVersion()?.name ?? "An app", resourceUri, note });
  bridge.onrequestteardown = async () => {
    declineOpenPrompt();
    await Promise.allSettled([bridge.teardownResource({}, { timeout: 1000 })]);
    await bridge.close();
    frame.remove();
    // The View may have asked again while it was being torn down.
    declineOpenPrompt();
  };

  // Listening comes first, since a View's first script may already shake hands.
  await bridge.connect(new PostMessageTransport(view, view));
  frame.srcdoc = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">${html}`;
}

const query = new URLSearchParams(location.search);
const source = query.get("html");
if (source) await show(await (await fetch(source)).text(), query.get("uri"));
else note("Nothing, until ?html= gives the URL of a View.");
