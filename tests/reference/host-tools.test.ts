import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { NativeToolName } from "../../spec/generated/tools.js";
import { scratchFolder } from "../support/cli.js";
import { serveFixture, startHost } from "./host.js";

const ALLOWED = { allowHostTools: true };

const mirror = async (request) =>
  Response.json(
    { method: request.method, headers: Object.fromEntries(request.headers), body: await request.text() },
    { status: 202 },
  );

test("all eleven native tools are listed, even while host tools are off", async () => {
  const { toolNames } = await startHost();
  expect(await toolNames()).toEqual(expect.arrayContaining([...NativeToolName.schema.enum]));
});

test("time.now and system.info describe this moment and this machine", async () => {
  const { call } = await startHost();
  const before = Date.now();
  const time = Date.parse(await call("time.now"));
  expect(time).toBeGreaterThanOrEqual(before);
  expect(time).toBeLessThanOrEqual(Date.now());
  expect(await call("system.info")).toMatchObject({ os: process.platform, arch: process.arch });
});

test("host tools refuse, and do nothing, until they are allowed", async () => {
  const { call } = await startHost();
  const fixture = vi.fn(mirror);
  const [url, marker] = [await serveFixture(fixture), join(scratchFolder(), "ran")];
  for (const tool of ["shell.exec", "system.env", "http.get", "http.post", "url_to_markdown"]) {
    await expect(call(tool, { url, command: `touch '${marker}'`, key: "PATH" })).rejects.toThrow(
      "--allow-host-tools",
    );
  }
  expect(fixture).not.toHaveBeenCalled();
  expect(existsSync(marker)).toBe(false);
});

test("shell.exec runs in a folder of the workspace, and gives both streams and the exit code", async () => {
  const { call } = await startHost(ALLOWED);
  await call("file.write", { path: "sub/a.txt", content: "inside" });
  const output = await call("shell.exec", { command: "cat a.txt; echo oops >&2; exit 3", cwd: "sub" });
  expect(output).toEqual({ stdout: "inside", stderr: "oops\n", exitCode: 3 });
  await expect(call("shell.exec", { command: "true", cwd: ".." })).rejects.toThrow("outside the workspace");
  await expect(call("shell.exec", { command: "true", cwd: "absent" })).rejects.toThrow("ENOENT");
});

test("system.env reads a variable", async () => {
  vi.stubEnv("REFERENCE_TEST_VALUE", "seven");
  onTestFinished(vi.unstubAllEnvs);
  const { call } = await startHost(ALLOWED);
  expect(await call("system.env", { key: "REFERENCE_TEST_VALUE" })).toMatchObject({ value: "seven" });
  expect(await call("system.env", { key: "REFERENCE_TEST_UNSET" })).toMatchObject({ value: null });
  expect((await call("system.env")).REFERENCE_TEST_VALUE).toBe("seven");
});

test("http.get and http.post send what they are given, and return the reply", async () => {
  const { call } = await startHost(ALLOWED);
  const url = await serveFixture(mirror);
  const seen = async (tool, args) => JSON.parse((await call(tool, { url, ...args })).body);
  expect(await call("http.get", { url })).toMatchObject({ status: 202, contentType: "application/json" });
  expect(await seen("http.get", {})).toMatchObject({ method: "GET" });
  expect(await seen("http.post", { body: "text", headers: { "X-Note": "1" } })).toMatchObject({
    method: "POST",
    body: "text",
    headers: { "x-note": "1" },
  });
  expect(await seen("http.post", { body: { a: 1 } })).toMatchObject({
    body: '{"a":1}',
    headers: { "content-type": "application/json" },
  });
});

test("a download stops at its limit", async () => {
  const { call } = await startHost(ALLOWED);
  const url = await serveFixture(
    () => new Response(new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(65_536)) })),
  );
  await expect(call("http.get", { url })).rejects.toThrow("over 4194304 bytes");
});

test("the agent tools show the caller's own runs", async () => {
  const { call, other } = await startHost();
  await call("time.now");
  await call("file.read", { path: "absent" }).catch(() => {});
  const { runs } = await call("list_runs");
  expect(runs).toMatchObject([
    { tool: "time.now", status: "completed" },
    { tool: "file.read", status: "failed" },
  ]);
  expect(await call("render_run_status", { run_id: runs[1].id })).toEqual({ runs: [runs[1]] });
  await expect(other.call("render_run_status", { run_id: runs[1].id })).rejects.toThrow("no run");
});
