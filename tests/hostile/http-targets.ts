// Ways in which an HTTP target misbehaves, and a host that does so on chosen requests.
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { createApiHost } from "../../reference/server/stand.js";
import { parseJson } from "../../support/json.js";
import { listen } from "../../support/listen.js";

const JSON_TYPE = { "content-type": "application/json" };
const MIB = 1024 * 1024;
const GZIPPED_MIB = gzipSync(Buffer.alloc(MIB, " "));

function pour(headers, chunks) {
  return (response) => pipeline(Readable.from(chunks()), response.writeHead(200, headers)).catch(() => {});
}

function* forever(chunk) {
  for (;;) yield chunk;
}

export const MISBEHAVIOURS = {
  silent: () => {},
  "a byte a second": pour(JSON_TYPE, async function* () {
    for (;;) yield await sleep(1000, " ");
  }),
  "an endless body": pour(JSON_TYPE, () => forever(Buffer.alloc(MIB / 16, " "))),
  "an endless event stream": pour({ "content-type": "text/event-stream" }, () =>
    forever(
      Buffer.from(
        `data: {"jsonrpc":"2.0","method":"noise","params":{"text":"${"x".repeat(4000)}"}}\n\n`.repeat(16),
      ),
    ),
  ),
  "a reset in mid-reply": (response) =>
    response.writeHead(200, JSON_TYPE).write('{"jsonrpc":', () => response.socket.resetAndDestroy()),
  "a compression bomb": (response) =>
    response
      .writeHead(200, { ...JSON_TYPE, "content-encoding": "gzip" })
      .end(Buffer.concat(Array(1024).fill(GZIPPED_MIB))),
  "JSON nested 100,000 deep": (response) =>
    response
      .writeHead(200, JSON_TYPE)
      .end(`{"jsonrpc":"2.0","id":1,"result":{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}}`),
  "invalid UTF-8": (response) =>
    response.writeHead(200, JSON_TYPE).end(Buffer.from([0xff, 0xfe, 0xc3, 0x28])),
  "HTML from a proxy": (response) =>
    response.writeHead(200, { "content-type": "text/html" }).end("<h1>Sign in</h1>"),
  "a redirect": (response) => response.writeHead(307, { location: "https://elsewhere.invalid/mcp" }).end(),
  "no HTTP at all": (response) => response.socket.end("SSH-2.0-banner\r\n"),
};

/** The reference API, except where `intercept(response, message, request)` returns something true. */
export async function startHostileApi(intercept, listenOptions = {}) {
  const api = await createApiHost();
  const server = await listen(async (request, response) => {
    const body = await text(request).catch(() => "");
    if (intercept(response, parseJson(body), request)) return;
    const { method, headers } = request;
    const reply = await api.fetch(
      new Request(server.origin + request.url, { method, headers, body: body || undefined }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  }, listenOptions);
  let closing;
  return {
    ...server,
    options: api.optionsAt(server.origin),
    env: api.env,
    close: () => (closing ??= server.close().then(api.close)),
  };
}

export function misbehavesOn(test, misbehave) {
  return (response, message) => {
    if (test(message)) misbehave(response);
    return test(message);
  };
}
