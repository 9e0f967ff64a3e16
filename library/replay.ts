import { join } from "shlex";
import { flagOf } from "../runner/options.js";
import { SUITE } from "../support/package-files.js";

// These select checks or deal with the report, which a replay of one check has no use for.
const NOT_REPLAYED = new Set(["only", "seed", "class", "skipClass", "out", "baseline", "updateBaseline"]);

export function replayCommand(flags: object, id: string, seed: number): string {
  const kept = Object.entries(flags).filter(([key]) => !NOT_REPLAYED.has(key));
  return join([SUITE.name, "run", ...toArguments({ ...Object.fromEntries(kept), only: id, seed })]);
}

/** Options as the flags that would give them. Those that only a config file can hold are left out. */
export function toArguments(options: object): string[] {
  return Object.entries(options).flatMap(([key, given]) =>
    [given].flat().flatMap((value) => {
      if (value === true) return flagOf(key);
      return typeof value === "string" || typeof value === "number" ? [flagOf(key), String(value)] : [];
    }),
  );
}
