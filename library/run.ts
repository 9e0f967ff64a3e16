import { TOKEN_VARIABLES } from "../runner/credentials.js";
import { flagOf, validateOptions } from "../runner/options.js";
import type { PlannedCheck } from "../runner/plan.js";
import { type Observer, PlanRun } from "../runner/run-plan.js";
import { resolveSettings } from "../runner/settings.js";
import type { Options } from "../spec/generated/config.js";
import type { Report } from "../spec/generated/report.js";
import { CLASSES } from "../suites/classes.js";
import { UsageError } from "../support/errors.js";
import { planRun } from "./claim.js";
import { replayCommand } from "./replay.js";

export interface RunContext extends Observer {
  /** Where tokens are read, and what commands run with. Defaults to `process.env`. */
  env?: NodeJS.ProcessEnv;
  /** The flags that replay commands repeat. Defaults to the options. */
  flags?: object;
}

/** Checks the targets that the options name. It rejects with a `UsageError` when nothing could run. */
export async function run(options: Options, context: RunContext = {}): Promise<Report> {
  validateOptions(options);
  const { env = process.env, flags = options } = context;
  const plan = await planRun(options);
  const reference = options.reference ? await aimAtReference(options, env, plan) : undefined;
  try {
    const settings = resolveSettings(reference?.options ?? options, reference?.env ?? env);
    const replayOf = (id: string): string => replayCommand(flags, id, settings.seed);
    const save = options.out ? await openFolder(options.out) : undefined;
    const report = await new PlanRun(plan, settings, replayOf, context).report();
    await save?.(report);
    return report;
  } finally {
    await reference?.close();
  }
}

/** Comes after every other usage check, so that a mistyped command leaves the earlier reports alone. */
async function openFolder(folder: string): Promise<(report: Report) => Promise<void>> {
  const { prepareFolder, writeReports } = await import("../reports/write-reports.js");
  await prepareFolder(folder);
  return (report) => writeReports(report, folder);
}

interface Aim {
  options: Options;
  env: NodeJS.ProcessEnv;
  close(): Promise<void>;
}

async function aimAtReference(options: Options, env: NodeJS.ProcessEnv, plan: PlannedCheck[]): Promise<Aim> {
  const targetKeys = Object.values(CLASSES).flatMap(({ claimedBy }) => claimedBy);
  const clash = targetKeys.find((key) => options[key] !== undefined);
  if (clash) throw new UsageError(`--reference cannot be combined with ${flagOf(clash)}.`);
  const { startReference } = await import("../reference/stands.js");
  const stand = await startReference(plan.map((check) => check.class));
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
