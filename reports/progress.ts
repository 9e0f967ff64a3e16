import type { WriteStream } from "node:tty";
import type { Result } from "../spec/generated/report.js";
import { inertLine } from "./inert.js";

const PLAIN_LINE_EVERY_MS = 5000;
const CLEAR_LINE = "\r\x1b[K";

export interface Progress {
  onResult(result: Result, total: number): void;
  onWarning(message: string): void;
  /** Takes the live line away. */
  end(): void;
}

/** One line that is redrawn on a terminal; in CI or a pipe, a plain line now and then. */
export function showProgress(stream: WriteStream, env: NodeJS.ProcessEnv): Progress {
  const isLive = stream.isTTY && !env.CI && env.TERM !== "dumb";
  const counts = { done: 0, failed: 0 };
  let shownAt = Date.now();
  const end = (): void => {
    if (isLive) stream.write(CLEAR_LINE);
  };
  return {
    onResult({ outcome }, total) {
      counts.done++;
      if (outcome === "fail") counts.failed++;
      if (!isLive && Date.now() - shownAt < PLAIN_LINE_EVERY_MS) return;
      shownAt = Date.now();
      const line = `Checked ${counts.done} of ${total}${counts.failed > 0 ? `, ${counts.failed} failed` : ""}`;
      stream.write(isLive ? CLEAR_LINE + line : `${line}\n`);
    },
    onWarning(message) {
      end();
      stream.write(`warning: ${inertLine(message)}\n`);
    },
    end,
  };
}
