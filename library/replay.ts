import { join, quote } from "shlex";
import { flagOf, negationOf } from "../runner/flags.js";
import { headerVariable, type Secrets } from "../runner/secrets.js";
import { SUITE } from "../support/package-files.js";
import type { PreparedRun } from "./prepare.js";

// These deal with the report of a whole run, which a replay of one check must leave alone.
const REPORTING = ["out", "baseline", "updateBaseline"] as const;

export function replayCommand({ flags, options, secrets }: PreparedRun, id: string, seed: number): string {
  const { only: _only, seed: _seed, ...kept }: Record<string, unknown> = { ...flags };
  // A config file may set any of them, and then only a flag can outweigh it.
  for (const key of REPORTING) kept[key] = flags.config && (options[key] || key in flags) ? false : undefined;
  if (!flags.config) kept.class = kept.skipClass = undefined;
  // --no-header leaves `false` here, which the replay repeats.
  const headers = (flags.header || []).map((line) => `--header ${headerWord(line, secrets)}`);
  if (flags.header) kept.header = undefined;
  const rest = toArguments({ ...kept, only: id, seed });
  return [SUITE.name, "run", ...headers, join(rest)].join(" ");
}

/** A secret value gives way to the variable that the report's curl commands use too. */
function headerWord(line: string, secrets: Secrets): string {
  if (secrets.mask(line) === line) return quote(line);
  const name = line.slice(0, line.indexOf(":"));
  return `${quote(`${name}: `)}"$${headerVariable(name)}"`;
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
