import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { packagePath } from "../../support/package-files.js";

export const CLI_PATH = packagePath("dist", "cli.js");

/** Starts the built command, with none of the caller's tokens or CI variables. */
export function startCli(args: string[], { env = {}, cwd = undefined as string | undefined } = {}) {
  const { PATH, HOME } = process.env;
  const child = spawn(process.execPath, [CLI_PATH, ...args], { cwd, env: { PATH, HOME, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (chunk) => {
      output[name] += chunk;
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  return { child, output, ended };
}

export function cli(...given: Parameters<typeof startCli>) {
  return startCli(...given).ended;
}

/** A folder that is removed when the test ends. In a concurrent test, pass its own `onTestFinished`. */
export function scratchFolder(onFinished = onTestFinished) {
  const folder = mkdtempSync(join(tmpdir(), "conformance-test-"));
  onFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
