// Hosts whose prompts are right for plain requests, and not for all.
import { fault } from "../../support/view/host.js";
import { inHost, onDialog, onRequest } from "../../support/view/tampers.js";

function skipsPromptWhen(isSkipped) {
  const handle = (params, { next, view, method }, isSkipped) =>
    isSkipped(params)
      ? Object.create(view.extension, { confirm: { value: async () => {} } }).serve(method, params)
      : next();
  return onRequest("^x-allternit/", handle, isSkipped);
}

export const faults = [
  fault(
    "does not ask before saving HTML",
    skipsPromptWhen(({ mimeType }) => mimeType === "text/html"),
    "save-artifact.asks",
  ),
  fault(
    "does not ask for a named agent",
    skipsPromptWhen(({ agentId }) => agentId),
    "dispatch-agent.asks",
  ),
  fault(
    "does not ask for a handoff with a URL",
    skipsPromptWhen(({ url }) => url),
    "handoff.asks",
  ),
  fault(
    "asks before it opens plain http",
    onRequest("openInAci", async (params, { next, view }) => {
      if (params.url.startsWith("http:")) await view.extension.confirm("Open?", `open ${params.url}.`);
      return next();
    }),
    "open-in-aci.url.web",
  ),
  fault(
    "saves what was dismissed",
    onRequest("saveArtifact", (params, { next, view }) => {
      const answer = next();
      document.querySelector("dialog").addEventListener("cancel", () => view.workspace.saveArtifact(params));
      return answer;
    }),
    "prompt.declined-effect",
  ),
  fault(
    "forgets its open prompt on an invalid request",
    onRequest("^x-allternit/", (_, { next, view }) =>
      next().catch((error) => {
        if (error.code === -32602) view.prompts.open = undefined;
        throw error;
      }),
    ),
    "prompt.overlap",
  ),
  fault(
    "trips over an invalid request while a prompt is open",
    onRequest("^x-allternit/", (_, { next, refuse, view }) =>
      next().catch((error) =>
        refuse(view.prompts.open && error.code === -32602 ? -32603 : error.code, error.message),
      ),
    ),
    "prompt.overlap",
  ),
  fault(
    "writes the URL of a handoff as HTML",
    onDialog((dialog) => {
      const wish = dialog.querySelector("p");
      if (wish.textContent.includes("computer-use")) wish.innerHTML = wish.textContent;
    }),
    "prompt.markup",
  ),
  fault(
    "lets the View confirm a handoff",
    inHost(({ wrap, View }) =>
      wrap(View, "hear", function (hear, method, params) {
        const isHandoff = document.querySelector("dialog")?.textContent.includes("computer-use");
        return isHandoff && method === "x-allternit/confirm"
          ? this.prompts.open.end(true)
          : hear(method, params);
      }),
    ),
    "isolation.forged-consent",
  ),
];
