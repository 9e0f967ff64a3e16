import { once } from "node:events";
import { createServer } from "node:net";
import { describe, expect, test } from "vitest";
import { run } from "../../library/run.js";
import { Report } from "../../spec/generated/report.js";
import { idsWith } from "../support/faults.js";
import { MISBEHAVIOURS, misbehavesOn, startHostileApi } from "./http-targets.js";

const TIMEOUT = 4;
const SERVER = { class: ["server"] };

async function check(intercept, optionsFor) {
  const api = await startHostileApi((...given) => intercept(...given, api));
  try {
    const report = await run({ timeout: TIMEOUT, ...optionsFor(api) }, { env: api.env });
    expect(Report.problem(JSON.parse(JSON.stringify(report)), "report")).toBeUndefined();
    expect(report.results.filter(({ message }) => message.includes("The suite itself failed"))).toEqual([]);
    return report;
  } finally {
    await api.close();
  }
}

const onServer = ({ options }) => ({ ...options, ...SERVER });
const resultOf = (report, id) => report.results.find((result) => result.id === id);

const CAUSES = {
  silent: ["fail", /no whole answer within 4 s/],
  "a byte a second": ["fail", /no whole answer within 4 s/],
  "an endless body": ["error", /longer than 32 MiB/],
  "an endless event stream": ["error", /longer than 32 MiB/],
  "a reset in mid-reply": ["fail", /broke off the exchange/],
  "a compression bomb": ["fail", /encoded as gzip/],
  "JSON nested 100,000 deep": ["error", /nested more than 200 deep/],
  "invalid UTF-8": ["fail", /not UTF-8/],
  "HTML from a proxy": ["fail", /text\/html/],
  "a redirect": ["fail", /HTTP 307/],
  "no HTTP at all": ["fail", /broke off the exchange/],
};

describe.concurrent.for(Object.entries(MISBEHAVIOURS))("%s", ([name, misbehave]) => {
  const [outcome, cause] = CAUSES[name];

  test("from the first request on, it leaves every HTTP class incomplete", async () => {
    const report = await check(
      misbehavesOn(() => true, misbehave),
      ({ options, origin }) => ({
        ...options,
        edge: `${origin}/mcp`,
        importer: `${origin}/import`,
      }),
    );
    expect(report.classes.filter(({ verdict }) => verdict !== "incomplete")).toEqual([]);
    expect(idsWith(report, "pass")).toEqual([]);
    expect(resultOf(report, "server.initialize.result").message).toMatch(cause);
  });

  test("on one method, it is that method's finding", async () => {
    const report = await check(
      misbehavesOn((message) => message?.method === "resources/templates/list", misbehave),
      onServer,
    );
    expect(resultOf(report, "server.lists.templates-result.legacy")).toMatchObject({
      outcome,
      message: expect.stringMatching(cause),
    });
    expect(idsWith(report, "fail").filter((id) => !id.includes("templates"))).toEqual([]);
    expect(resultOf(report, "server.lists.tools-order.legacy").outcome).toBe("pass");
  });
});

test.concurrent("cursors without end are a failure", async () => {
  const endless = (response, { id, params }) => {
    const result = { resourceTemplates: [], nextCursor: `${Number(params.cursor ?? 0) + 1}` };
    return response
      .setHeader("content-type", "application/json")
      .end(JSON.stringify({ jsonrpc: "2.0", id, result }));
  };
  const report = await check(
    (response, message) => message?.method === "resources/templates/list" && endless(response, message),
    (api) => ({ ...onServer(api), only: ["server.lists.end.legacy"] }),
  );
  expect(report.results).toMatchObject([
    { outcome: "fail", message: expect.stringContaining("after 2000 pages") },
  ]);
});

test.concurrent("a target that dies on a check's input fails that check, and the rest are not judged", async () => {
  const dies = (_response, message, _request, api) =>
    message?.method === "conformance/unknown" && api.close();
  const report = await check(dies, (api) => ({
    ...onServer(api),
    concurrency: 1,
    only: ["server.errors.unknown-method", "server.transport"],
  }));
  expect(report.verdict).toBe("not-conformant");
  expect(idsWith(report, "fail")).toEqual(["server.errors.unknown-method.legacy"]);
  expect(resultOf(report, "server.transport.get")).toMatchObject({
    outcome: "error",
    message: expect.stringContaining("stopped answering"),
  });
});

test.concurrent("a target that freezes after its first answer ends the run", async () => {
  let answered = 0;
  const report = await check(() => answered++ > 0, onServer);
  expect(report.verdict).toBe("not-conformant");
  expect(answered).toBeLessThan(20);
});

test.concurrent("a connection that is never made is no finding about a request", async ({
  onTestFinished,
}) => {
  const mute = createServer((socket) => socket.on("error", () => {})).listen(0, "127.0.0.1");
  await once(mute, "listening");
  onTestFinished(() => void mute.close());
  const report = await run({
    server: `https://127.0.0.1:${mute.address().port}/mcp`,
    timeout: 0.5,
    ...SERVER,
  });
  expect(resultOf(report, "server.initialize.result").message).toContain("no connection was made in time");
});

describe.concurrent("HTTP 429", () => {
  const limit = (seconds) => (response) => response.writeHead(429, { "retry-after": seconds }).end();

  test("is waited out, and is no failure", async () => {
    let count = 0;
    const report = await check((response) => ++count % 200 === 1 && limit("1")(response), onServer);
    expect(count).toBeGreaterThan(200);
    expect([...idsWith(report, "fail"), ...idsWith(report, "error")]).toEqual([]);
  });

  test("for longer than the suite waits, leaves the run incomplete", async () => {
    let count = 0;
    const report = await check((response) => ++count > 30 && limit("3600")(response), onServer);
    expect(idsWith(report, "fail")).toEqual([]);
    expect(report.verdict).toBe("incomplete");
    expect(resultOf(report, "server.examples.discover").message).toContain("HTTP 429");
  });
});

describe.concurrent("a target that cannot be checked gives its likely cause", () => {
  test.for([
    [
      "a wrong path",
      ({ origin }) => ({ server: `${origin}/mcp/elsewhere/at-all` }),
      {},
      /HTTP 404.*path of the MCP endpoint/,
    ],
    [
      "no token",
      ({ options }) => ({ server: options.server }),
      { ALLTERNIT_TOKEN: undefined },
      /set ALLTERNIT_TOKEN/,
    ],
    [
      "a wrong token",
      ({ options }) => ({ server: options.server }),
      { ALLTERNIT_TOKEN: "expired-long-ago" },
      /refuses the token in ALLTERNIT_TOKEN/,
    ],
    [
      "https on a plain port",
      ({ options }) => ({ server: options.server.replace("http", "https") }),
      {},
      /start with http:\/\//,
    ],
  ])("%s", async ([, optionsFor, env, cause], { onTestFinished }) => {
    const api = await startHostileApi(() => false);
    onTestFinished(api.close);
    const report = await run(optionsFor(api), { env: { ...api.env, ...env } });
    expect(report.verdict).toBe("incomplete");
    expect([
      ...new Set(report.results.filter(({ outcome }) => outcome === "error").map(({ message }) => message)),
    ]).toEqual([expect.stringMatching(cause)]);
  });
});
