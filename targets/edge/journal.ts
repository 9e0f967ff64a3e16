// A subscription can be ended only with its URL, which no later run could guess and no host will tell.
// So each is noted in a file before it is made. The file outlives only a run that was killed.
import { createHash } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isJsonObject, type JsonObject, parseJson } from "../../support/json.js";
import { isMarked } from "./mark.js";

export class Journal {
  private readonly prefix: string;
  private readonly path: string;

  /** `account` says whose subscriptions these are, and holds no secret. */
  constructor(account: string) {
    this.prefix = `allternit-subscriptions-${createHash("sha256").update(account).digest("hex").slice(0, 16)}-`;
    this.path = join(tmpdir(), this.prefix + process.pid);
  }

  note(removal: string): void {
    appendFileSync(this.path, `${removal}\n`, { mode: 0o600 });
  }

  discard(): void {
    rmSync(this.path, { force: true });
  }

  /** Has `remove` end what killed runs noted for this account. After a 5xx the next run tries again. */
  async sweep(remove: (removals: JsonObject[]) => Promise<{ status: number }[]>): Promise<void> {
    for (const name of readdirSync(tmpdir()).filter((each) => each.startsWith(this.prefix))) {
      const path = join(tmpdir(), name);
      if (isRunning(Number(name.slice(this.prefix.length))) || !isOwnFile(path)) continue;
      const lines = new Set(readFileSync(path, "utf8").split("\n"));
      const replies = await remove([...lines].map(parseJson).filter(isJsonObject).filter(isMarked));
      if (replies.every(({ status }) => status < 500)) rmSync(path, { force: true });
    }
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function isOwnFile(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() === true && stats.uid === (process.getuid?.() ?? stats.uid);
}
