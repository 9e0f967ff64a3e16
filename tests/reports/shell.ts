import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import { scratchFolder } from "../support/cli.js";

export const hasCurl = spawnSync("curl", ["--version"]).status === 0;

/** Runs a script as if it were pasted into a POSIX shell, and gives its stdout. */
export function shell(script, { cwd = scratchFolder(), env = {} } = {}) {
  const running = promisify(execFile)("sh", ["-c", script], { cwd, env: { PATH: process.env.PATH, ...env } });
  running.child.stdin.end();
  return running.then(({ stdout }) => stdout);
}
