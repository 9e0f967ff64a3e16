import { Transport } from "../../../spec/generated/plugin.js";
import { type Case, cases, either, imports, type Row, refused } from "../case.js";
import { CLEAN, HOST, json, type Step } from "../draft.js";
import { file, manifest, server } from "../edits.js";
import { typeRows } from "./manifest.js";

const VALID = CLEAN.server;
const ALIASES = Transport.schema.enum.filter((name) => name !== VALID.type);
const type = (value: unknown): Step => server({ type: value });
const url = (value: unknown): Step => server({ url: value });
const serverName =
  (name: string): Step =>
  (draft) => ({ ...draft, serverName: name });

export function servers(mcpServers: unknown): Step {
  return file("mcp.json", json({ mcpServers }));
}

export const serverCases: Case[] = [
  ...cases("package.mcp.server-count", refused("mcp.server-count"), [
    ["zero", "mcpServers is empty.", servers({})],
    [
      "two",
      "Two valid servers.",
      servers({ tides: VALID, winds: { ...VALID, url: `https://${HOST}/winds` } }),
    ],
    ["two-alike", "Two servers with the same URL.", servers({ tides: VALID, copy: VALID })],
    ["three", "Three valid servers.", servers({ a: VALID, b: VALID, c: VALID })],
  ]),
  ...cases("package.mcp.server-count", refused(["mcp.server-count", "mcp.transport", "mcp.url"]), [
    [
      "one-usable",
      "A valid server and a stdio one.",
      servers({ tides: VALID, local: { type: "stdio", command: "true" } }),
    ],
  ]),
  ...cases("package.mcp.server-count", refused(["mcp.server-count", "mcp.json-invalid"]), [
    ["absent", "mcp.json has no mcpServers.", file("mcp.json", "{}")],
    [
      "other-key",
      "The server is under servers, as some editors have it.",
      file("mcp.json", json({ servers: { tides: VALID } })),
    ],
    [
      "inherited",
      "The only mcpServers is under __proto__.",
      file("mcp.json", `{"__proto__":${json({ mcpServers: { tides: VALID } })}}`),
    ],
    ...typeRows("mcpServers", [[VALID], "x", null], servers),
  ]),
  ...cases("package.mcp.server-count", imports(), [
    ["odd-name", "The server's name has a space, a dot and an accent.", serverName("Marées v1.4")],
    [
      "object-key",
      "The server is named like a member of every JavaScript object.",
      serverName("constructor"),
    ],
    [
      "other-fields",
      "The server has a field that the document does not name.",
      server({ description: "Tides" }),
    ],
  ]),
  ...cases("package.mcp.json", either("mcp.json-invalid", "mcp.url", "mcp.transport"), [
    ["server-null", "The server is null.", servers({ tides: null })],
    ["server-string", "The server is a bare URL.", servers({ tides: VALID.url })],
  ]),
  ...cases("package.mcp.transport", imports(), [
    ["absent", "No type, which means streamable-http.", type(undefined)],
    ...ALIASES.map((name): Row => [name.replace("_", "-underscore-"), `type is ${name}.`, type(name)]),
  ]),
  ...cases("package.mcp.transport", refused("mcp.transport"), [
    ["sse", "type is sse.", type("sse")],
    ["stdio-with-url", "type is stdio, beside a valid URL.", type("stdio")],
    ["websocket", "type is websocket.", type("websocket")],
    ["https", "type is https, which only starts like a transport.", type("https")],
    ["prefix", "type is streamable, which is only part of one.", type("streamable")],
    ["run-together", "type is streamablehttp, without a separator.", type("streamablehttp")],
    ["suffix", "type only ends with an accepted one.", type("not-streamable-http")],
    ["object-key", "type is a member of every JavaScript object.", type("constructor")],
  ]),
  ...cases("package.mcp.transport", refused(["mcp.transport", "mcp.url"]), [
    [
      "stdio",
      "A stdio server with a command and no URL.",
      server({ type: "stdio", url: undefined, command: "true" }),
    ],
  ]),
  ...cases("package.mcp.transport", either("mcp.transport"), [
    ["upper-case", "type is HTTP.", type("HTTP")],
    ["empty", "type is an empty string.", type("")],
    ...typeRows("type", [7, null], type),
  ]),
  ...cases("package.mcp.url", imports(), [
    ["port-and-query", "A URL with a port and a query.", url(`https://${HOST}:8443/v1/mcp?region=eu&x=%20`)],
    ["no-path", "A URL without a path.", url(`https://${HOST}`)],
    [
      "other-url-inside",
      "A URL with http:// and @ in its query.",
      url(`https://${HOST}/mcp?from=http://a.test/@b`),
    ],
    [
      "credential-word",
      "A URL with token in its path, where the word does not matter.",
      url(`https://${HOST}/token/mcp`),
    ],
  ]),
  ...cases("package.mcp.url", refused("mcp.url"), [
    ["absent", "No url.", url(undefined)],
    ["empty", "url is an empty string.", url("")],
    ["http", "An http:// URL.", url(`http://${HOST}/mcp`)],
    // Nothing can listen on port 0.
    [
      "http-localhost",
      "http://localhost, for which the document makes no exception.",
      url("http://localhost:0/mcp"),
    ],
    [
      "http-loopback",
      "http://127.0.0.1, for which the document makes no exception.",
      url("http://127.0.0.1:0/mcp"),
    ],
    [
      "https-inside",
      "An http:// URL with https:// in its query.",
      url(`http://${HOST}/?next=https://${HOST}/`),
    ],
    ["wss", "A wss:// URL, which is secure but not https.", url(`wss://${HOST}/mcp`)],
    ["longer-scheme", "A scheme that starts with https.", url(`httpsx://${HOST}/mcp`)],
    ["no-scheme", "A host and a path without a scheme.", url(`${HOST}/mcp`)],
    ["scheme-relative", "A URL that starts with two slashes.", url(`//${HOST}/mcp`)],
    ["scheme-only", "https:// and nothing else.", url("https://")],
    ["no-host", "https:// and a query, without a host.", url("https://?server=tides")],
    ["space-in-host", "A space in the host.", url("https://mcp tides.test/mcp")],
  ]),
  ...cases("package.mcp.url", refused(["mcp.url", "mcp.json-invalid"]), [
    ...typeRows("url", [[VALID.url], 7, null], url),
  ]),
  ...cases("package.mcp.url", either("mcp.url", "mcp.embedded-credential"), [
    ["upper-case-scheme", "The scheme is HTTPS.", url(`HTTPS://${HOST}/mcp`)],
    ["no-slashes", "https:host, which browsers repair.", url(`https:${HOST}/mcp`)],
    ["login", "A URL with a user and a password.", url(`https://user:example@${HOST}/mcp`)],
  ]),
  ...cases("package.mcp.url-port", refused("mcp.url"), [
    ["too-high", "Port 65536.", url(`https://${HOST}:65536/mcp`)],
    ["not-a-number", "A word for a port.", url(`https://${HOST}:port/mcp`)],
  ]),
  ...cases("package.findings.errors", refused("mcp.url"), [
    [
      "beside-warning",
      "An error in a package that has a warning too.",
      manifest({ version: undefined }),
      url(`http://${HOST}/`),
    ],
  ]),
  ...cases("package.findings.errors", refused(["plugin.name-missing", "mcp.transport", "mcp.url"]), [
    [
      "three-errors",
      "No name, and an sse server at an http:// URL.",
      manifest({ name: undefined }),
      type("sse"),
      url(`http://${HOST}/`),
    ],
  ]),
];
