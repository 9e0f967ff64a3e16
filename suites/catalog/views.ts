import { ensure, inapplicable, prerequisite } from "../../runner/outcomes.js";
import type { Era } from "../../spec/generated/report.js";
import { VIEW } from "../../spec/protocol.js";
import { isJsonObject, type JsonObject } from "../../support/json.js";
import type { Endpoint } from "../../targets/mcp/endpoint.js";
import { LISTS } from "../../targets/mcp/listing.js";
import { readableList, readResource } from "../server/calls.js";
import { expectResult, quote } from "../shared/expect.js";
import { type EndpointCheck, type EndpointTools, inBothEras } from "../shared/protocol-check.js";

const MOST_VIEWS_READ = 100;

async function viewUris(tools: EndpointTools, era: Era): Promise<string[]> {
  const { keys } = await readableList(tools, era, LISTS.resources);
  return keys.filter((uri) => uri.startsWith(VIEW.scheme)).slice(0, MOST_VIEWS_READ);
}

async function someViewUris(tools: EndpointTools, era: Era): Promise<string[]> {
  const uris = await viewUris(tools, era);
  return uris.length > 0 ? uris : inapplicable("No View is listed.");
}

async function readView(endpoint: Endpoint, era: Era, uri: string): Promise<JsonObject> {
  const sent = `resources/read of ${quote(uri)}`;
  const { contents } = expectResult(await endpoint.once(era, readResource(uri)), sent);
  const all = Array.isArray(contents) ? contents.filter(isJsonObject) : [];
  const view = all.find(({ text, blob }) => text || blob);
  ensure(view, `${sent} gave no text and no blob.`);
  return view;
}

const listed = inBothEras((era) => ({
  id: "catalog.views.listed",
  requirement: "catalog.views.listed",
  run: async (tools) =>
    ensure((await viewUris(tools, era)).length > 0, `resources/list holds no ${VIEW.scheme} resource.`),
}));

export const readableViewChecks = inBothEras((era) => ({
  id: "catalog.views.readable",
  requirement: "catalog.views.readable",
  async run(tools) {
    for (const uri of await someViewUris(tools, era)) await readView(tools.endpoint, era, uri);
  },
}));

const mediaType = inBothEras((era) => ({
  id: "catalog.views.media-type",
  requirement: "catalog.views.media-type",
  async run(tools) {
    for (const uri of await someViewUris(tools, era)) {
      const { mimeType } = await prerequisite("Reading the View", () => readView(tools.endpoint, era, uri));
      const actual = String(mimeType).replace(/; +/, ";");
      ensure(
        actual === VIEW.mimeType,
        `The View ${quote(uri)} has the type ${quote(mimeType)}, and not ${VIEW.mimeType}.`,
      );
    }
  },
}));

const behindTools = inBothEras((era) => ({
  id: "catalog.views.behind-tools",
  requirement: "catalog.views.behind-tools",
  async run(tools) {
    const listedUris = await someViewUris(tools, era);
    const { items } = await readableList(tools, era, LISTS.tools);
    const named = new Set(
      items.flatMap(
        ({ _meta }) => (isJsonObject(_meta) && isJsonObject(_meta.ui) && _meta.ui.resourceUri) || [],
      ),
    );
    ensure(named.size > 0, "No tool names a View in _meta.ui.resourceUri.");
    const unlisted = [...named].map(String).filter((uri) => !listedUris.includes(uri));
    for (const uri of unlisted.slice(0, MOST_VIEWS_READ)) await readView(tools.endpoint, era, uri);
  },
}));

export const viewChecks: EndpointCheck[] = [...listed, ...readableViewChecks, ...mediaType, ...behindTools];
