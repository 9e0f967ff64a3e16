// Hosts whose prompts are right for plain requests, and not for all.
import { fault } from "../../support/view/host.js";
import { onRequest } from "../../support/view/tampers.js";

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
    "forgets its open prompt on an invalid request",
    onRequest("^x-allternit/", (_, { next, view }) =>
      next().catch((error) => {
        if (error.code === -32602) view.prompts.open = undefined;
        throw error;
      }),
    ),
    "prompt.overlap",
  ),
];
