import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";

const KEPT_OUTPUT_CHARACTERS = 64 * 1024;

export interface RunningCommand {
  child: ChildProcessWithoutNullStreams;
  /** The end of what it has written to stderr. */
  stderr(): string;
  /** Ends the command and every process that it started. */
  stop(signal?: NodeJS.Signals): void;
}

/** Starts a shell command line that the operator gave, in a process group of its own. */
export function startCommand(commandLine: string, env?: NodeJS.ProcessEnv, cwd?: string): RunningCommand {
  const hasGroups = process.platform !== "win32";
  const child = spawn(commandLine, { shell: true, detached: hasGroups, env, cwd });
  // A command that exits without reading is judged by its exit, not by the broken pipe.
  child.stdin.on("error", () => {});
  return {
    child,
    stderr: tailOf(child.stderr),
    stop(signal = "SIGKILL") {
      if (child.pid === undefined) return;
      try {
        process.kill(hasGroups ? -child.pid : child.pid, signal);
      } catch {
        // The whole group has ended already.
      }
    },
  };
}

export interface CommandOptions {
  input?: string;
  env?: NodeJS.ProcessEnv;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** Runs a command to its end and gives its stdout. A rejection's message completes "The command …". */
export async function runCommand(commandLine: string, options: CommandOptions): Promise<string> {
  const command = startCommand(commandLine, options.env);
  const stdout = tailOf(command.child.stdout);
  command.child.stdin.end(options.input);
  const timer = setTimeout(() => {
    command.child.emit("error", new Error(`did not end within ${options.timeoutMs / 1000} s`));
  }, options.timeoutMs);
  try {
    const [code, signal] = await once(command.child, "close", { signal: options.signal });
    if (code !== 0) throw new Error(`exited with ${code ?? signal}. ${command.stderr()}`.trim());
    return stdout();
  } finally {
    clearTimeout(timer);
    command.stop();
  }
}

/** Keeps the end of what these streams carry, in the order in which it comes. */
export function tailOf(...streams: Readable[]): () => string {
  let text = "";
  for (const stream of streams) {
    stream.setEncoding("utf8").on("data", (chunk: string) => {
      text = (text + chunk).slice(-KEPT_OUTPUT_CHARACTERS);
    });
  }
  return () => text;
}
