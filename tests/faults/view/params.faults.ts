import { fault } from "../../support/view/host.js";
import { inHost, onRequest, onResult } from "../../support/view/tampers.js";

const LIMITED = [
  ["saveArtifact", "title", 200, "save-artifact.title"],
  ["saveArtifact", "mimeType", 100, "save-artifact.mime-type"],
  ["saveArtifact", "content", 2_000_000, "save-artifact.content"],
  ["dispatchAgent", "prompt", 20_000, "dispatch-agent.prompt"],
  ["dispatchAgent", "agentId", 200, "dispatch-agent.agent-id"],
  ["handoffToComputer", "instructions", 20_000, "handoff.instructions"],
] as const;

const oneTooFew = (params, { next, refuse }, field, limit) =>
  params[field]?.length === limit ? refuse(-32602) : next();
const oneTooMany = (params, { next }, field, limit) =>
  next(params[field]?.length === limit + 1 ? { ...params, [field]: params[field].slice(0, limit) } : params);
const converts = (params, { next }, field) =>
  next(field in params ? { ...params, [field]: String(params[field]) } : params);
const fillsIn = (params, { next }, field) => next({ [field]: "Untitled", ...params });
const ignoresFalsy = ({ url, ...others }, { next }) => next(url ? { url, ...others } : others);
const takesUrl = (params, { next }, isTaken) =>
  next(isTaken(params.url) ? { ...params, url: "https://a.invalid/" } : params);
const takesUri = (params, { next, view }, isTaken) =>
  typeof params.resourceUri === "string" && !params.url && isTaken(params.resourceUri, view.app.uri)
    ? { opened: true }
    : next();

const ACI = { scope: "open-in-aci.resource-uri" };

export const faults = [
  ...LIMITED.flatMap(([method, field, limit, id]) => [
    fault(
      `refuses ${limit} characters of ${field}`,
      onRequest(method, oneTooFew, field, limit),
      `${id}.at-limit`,
      { scope: `${id}.past-limit` },
    ),
    fault(
      `takes ${limit + 1} characters of ${field}`,
      onRequest(method, oneTooMany, field, limit),
      `${id}.past-limit`,
      { scope: `${id}.at-limit` },
    ),
    fault(`turns any ${field} into text`, onRequest(method, converts, field), `${id}.type`),
    ...(field === "agentId"
      ? []
      : [fault(`makes up a missing ${field}`, onRequest(method, fillsIn, field), `${id}.missing`)]),
  ]),
  fault(
    "counts the bytes of a title",
    onRequest("saveArtifact", (params, { next, refuse }) =>
      new Blob([params.title]).size > 200 ? refuse(-32602) : next(),
    ),
    "save-artifact.title.at-limit",
  ),
  fault(
    "takes nothing but plain words",
    onRequest("save|dispatch|handoff", (params, { next, refuse }) =>
      /^Harmless test \w+ /.test(params.title ?? params.prompt ?? params.instructions)
        ? refuse(-32602)
        : next(),
    ),
    "*.any-text",
  ),
  fault(
    "trips over a request with no params",
    inHost(({ wrap, Bridge }) =>
      wrap(Bridge, "answer", function (answer, { id, method, params }) {
        if (params || !method.endsWith("saveArtifact")) return answer({ jsonrpc: "2.0", id, method, params });
        this.post({ id, error: { code: -32603, message: "Cannot read properties of undefined" } });
      }),
    ),
    "params.absent",
  ),
  fault(
    "refuses an oversized title, and asks all the same",
    onRequest("saveArtifact", (params, { next, refuse }) => {
      if (params.title.length <= 200) return next();
      next({ ...params, title: "Long" }).catch(() => {});
      return refuse(-32602);
    }),
    "save-artifact.title.past-limit",
  ),
  fault("takes url: 0 for no URL in a handoff", onRequest("handoff", ignoresFalsy), "handoff.url.type", {
    scope: "handoff.url",
  }),
  fault(
    "turns any url of openInAci into text",
    onRequest("openInAci", converts, "url"),
    "open-in-aci.url.type",
  ),
  fault(
    "turns any resourceUri into text",
    onRequest("openInAci", converts, "resourceUri"),
    "open-in-aci.resource-uri.type",
  ),
  fault(
    "opens the product's own scheme",
    onRequest("openInAci", takesUrl, (url) => /^allternit:/.test(url)),
    "open-in-aci.url.scheme",
    {
      scope: "open-in-aci.url",
    },
  ),
  fault(
    "hands off any URL that starts with http",
    onRequest("handoff", takesUrl, (url) => /^http/.test(url)),
    "handoff.url.scheme",
  ),
  fault(
    "refuses plain http",
    onRequest("handoff|openInAci", (params, { next, refuse }) =>
      /^http:/.test(params.url) ? refuse(-32602) : next(),
    ),
    "*.url.web",
  ),
  fault(
    "answers {opened: 1}",
    onResult("openInAci", (result) => Object.assign(result, { opened: 1 })),
    ["open-in-aci.result", "open-in-aci.resource-uri.own"],
  ),
  fault(
    "asks before it opens a URL",
    onRequest("openInAci", (params, { next, view }) =>
      view.extension.confirm("Open?", `open ${params.url}.`).then(() => next()),
    ),
    "open-in-aci.result",
  ),
  fault(
    "opens nothing, when given nothing",
    onRequest("openInAci", (params, { next }) =>
      Object.keys(params).length === 0 ? { opened: true } : next(),
    ),
    "open-in-aci.neither",
  ),
  fault(
    "opens any ui:// resource",
    onRequest("openInAci", takesUri, (uri) => uri.startsWith("ui://")),
    ["open-in-aci.resource-uri.foreign", "open-in-aci.resource-uri.look-alike"],
    ACI,
  ),
  fault(
    "opens what starts like its own resource",
    onRequest("openInAci", takesUri, (uri, own) => uri.startsWith(own)),
    "open-in-aci.resource-uri.look-alike",
    ACI,
  ),
  fault(
    "does not look at resourceUri beside a url",
    onRequest("openInAci", (params, { next }) => next(params.url ? { url: params.url } : params)),
    "open-in-aci.foreign-beside-url",
    ACI,
  ),
  fault(
    "does not look at url beside its own resource",
    onRequest("openInAci", ({ url, resourceUri }, { next, view }) =>
      resourceUri === view.app.uri ? { opened: true } : next({ url, resourceUri }),
    ),
    "open-in-aci.scheme-beside-resource",
    { scope: "open-in-aci" },
  ),
];
