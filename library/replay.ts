import { join } from "shlex";
import { flagOf, negationOf } from "../runner/options.js";
import { SUITE } from "../support/package-files.js";
import type { PreparedRun } from "./prepare.js";

// These deal with the report of a whole run, which a replay of one check must leave alone.
const REPORTING = ["out", "baseline", "updateBaseline"] as const;

export function replayCommand({ flags, options }: PreparedRun, id: string, seed: number): string {
  const { only: _only, seed: _seed, ...kept }: Record<string, unknown> = { ...flags };
  // A config file may set any of them, and then only a flag can outweigh it.
  for (const key of REPORTING) kept[key] = flags.config && (options[key] || key in flags) ? false : undefined;
  if (!flags.config) kept.class = kept.skipClass = undefined;
  return join([SUITE.name, "run", ...toArguments({ ...kept, only: id, seed })]);
}

/** Options as the flags that would give them. Those that only a config file can hold are left out. */
export function toArguments(options: object): string[] {
  return Object.entries(options).flatMap(([key, given]) =>
    [given].flat().flatMap((value) => {
      if (typeof value === "boolean") return value ? flagOf(key) : negationOf(key);
      return typeof value === "string" || typeof value === "number" ? [flagOf(key), String(value)] : [];
    }),
  );
}
