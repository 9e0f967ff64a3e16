// The probe View only greets its host and answers it. The checks speak from inside it through the agent.
import { APPS, APPS_VERSION } from "../../spec/view.js";

const GREETING_ID = 1;
const post = (message: object): void => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

addEventListener("message", ({ source, data }) => {
  if (source !== parent || data?.id === undefined) return;
  if (data.method) post({ id: data.id, result: {} });
  else if (data.id === GREETING_ID) post({ method: APPS.initialized, params: {} });
});

const appInfo = { name: document.title, version: "1" };
post({
  id: GREETING_ID,
  method: APPS.initialize,
  params: { protocolVersion: APPS_VERSION, appInfo, appCapabilities: {} },
});
