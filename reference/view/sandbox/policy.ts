import { isJsonObject } from "../../../support/json.js";

const PLAIN_ORIGIN = /^(https?|wss?):\/\/(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:\d+)?$/i;

/** Closed, but for inline code, `data:` media and the plain origins that the resource declares. */
export function contentPolicy(declared: unknown): string {
  const origins = (key: string): string => {
    const entries = isJsonObject(declared) && Array.isArray(declared[key]) ? declared[key] : [];
    return entries.filter((entry) => typeof entry === "string" && PLAIN_ORIGIN.test(entry)).join(" ");
  };
  const resources = origins("resourceDomains");
  const sources = {
    default: "",
    script: `'unsafe-inline' ${resources}`,
    style: `'unsafe-inline' ${resources}`,
    img: `data: ${resources}`,
    media: `data: ${resources}`,
    font: resources,
    connect: origins("connectDomains"),
    frame: origins("frameDomains"),
  };
  const directives = Object.entries(sources).map(([kind, list]) => `${kind}-src ${list.trim() || "'none'"}`);
  return [...directives, `base-uri ${origins("baseUriDomains") || "'none'"}`].join("; ");
}
