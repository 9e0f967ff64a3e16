import { readdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { curlParts } from "../../reports/curl.js";
import { isInert } from "../../reports/inert.js";
import { listen } from "../../support/listen.js";
import { scratchFolder } from "../support/cli.js";
import { MARKUP, PLANTED } from "./planted.js";
import { hasCurl, shell } from "./shell.js";

// Stands in for curl: prints each argument, then its input, with a NUL after each argument.
const ECHOING_CURL = `curl() { printf '%s\\0' "$@"; cat; }`;
const url = "http://127.0.0.1:1/mcp";

test("any text reaches curl as the same bytes, and runs nothing", async () => {
  const cwd = scratchFolder();
  const units = fc.constantFrom(..."'\"\\`$!%-:#[|; \t\r\x1b\u202e\u{1F600}a", "$(touch x)", "##[");
  const texts = fc.string({ unit: units, minLength: 1 });
  await fc.assert(
    fc.asyncProperty(texts, async (value) => {
      const parts = curlParts({ method: "POST", url, headers: { A: value }, body: value });
      expect(parts.filter((part) => !isInert(part))).toEqual([]);
      const printed = (await shell(`${ECHOING_CURL}\n${parts.join(" ")}`, { cwd })).split("\0");
      expect(printed).toContain(`A: ${value}`);
      expect(printed.at(isInert(value) ? -2 : -1)).toBe(value);
    }),
    { seed: 7, numRuns: 60, examples: [[MARKUP]] },
  );
  expect(readdirSync(cwd)).toEqual([]);
});

test("a header that only looks like a variable stays text", async () => {
  const parts = curlParts({ method: "GET", url, headers: { A: "$ALLTERNIT_TOKEN", constructor: "***" } });
  const printed = await shell(`${ECHOING_CURL}\n${parts.join(" ")}`, { env: { ALLTERNIT_TOKEN: "secret" } });
  expect(printed).toContain("A: $ALLTERNIT_TOKEN\0-H\0constructor: ***\0");
});

test.skipIf(!hasCurl).for([
  ["a plain body", '{"id":"é"}', " "],
  ["a body that names a file", "@/etc/hostname", " \\\n  "],
  ["a body with control characters", `${PLANTED}\n`, " \\\n  "],
  ["an empty body", "", " "],
])("curl itself replays %s", async ([, body, separator]) => {
  let received;
  const server = await listen(async (request, response) => {
    const { host: _host, "user-agent": _agent, "content-length": _length, ...headers } = request.headers;
    received = { method: request.method, path: request.url, headers, body: await text(request) };
    response.end();
  });
  onTestFinished(server.close);
  const parts = curlParts({
    method: "POST",
    url: `${server.origin}/mcp?a[1-2]={b,c}`,
    headers: { Authorization: "Bearer ***", "X-Other": "***", "Mcp-Name": "" },
    variables: { Authorization: "ALLTERNIT_TOKEN", "X-Other": "ALLTERNIT_OTHER_TOKEN_COMMAND" },
    body,
  });
  await shell(parts.join(separator), {
    env: { ALLTERNIT_TOKEN: "a b*", ALLTERNIT_OTHER_TOKEN_COMMAND: "echo fresh" },
  });
  expect(received).toEqual({
    method: "POST",
    path: "/mcp?a[1-2]={b,c}",
    headers: { authorization: "Bearer a b*", "x-other": "fresh", "mcp-name": "" },
    body,
  });
});
