import { TOKEN_VARIABLES } from "../runner/credentials.js";
import { flagOf } from "../runner/flags.js";
import type { Options } from "../spec/generated/config.js";
import { CLASSES } from "../suites/classes.js";
import { UsageError } from "../support/errors.js";
import type { PreparedRun } from "./prepare.js";

interface Aim {
  options: Options;
  env: NodeJS.ProcessEnv;
  close(): Promise<void>;
}

/** Starts the reference host, and gives the options and tokens that aim this run at it. */
export async function aimAtReference({ options, env, plan }: PreparedRun): Promise<Aim> {
  const targetKeys = Object.values(CLASSES).flatMap(({ claimedBy }) => claimedBy);
  const clash = targetKeys.find((key) => options[key] !== undefined);
  if (clash) throw new UsageError(`--reference cannot be combined with ${flagOf(clash)}.`);
  const { startReference } = await import("../reference/stands.js");
  const stand = await startReference(
    plan.map((check) => check.class),
    { commerce: true },
  );
  // Tokens meant for a real host play no part here.
  const isToken = (name: string): boolean =>
    Object.values(TOKEN_VARIABLES).some((each) => name.startsWith(each));
  const rest = Object.fromEntries(Object.entries(env).filter(([name]) => !isToken(name)));
  return {
    options: { allowEffects: true, ...options, ...stand.options },
    env: { ...rest, ...stand.env },
    close: stand.close,
  };
}
