import type { Command } from "commander";
import { EXIT_CODE } from "../../runner/verdict.js";
import type { Options } from "../../spec/generated/config.js";
import { interruptionSignal } from "../interruption.js";
import { runFlags } from "../run-flags.js";

export function registerRun(program: Command): void {
  const command = program.command("run").description("check the targets that the flags name");
  for (const flag of runFlags()) command.addOption(flag);
  command.action(async (flags: Options) => {
    const [{ run }, { showProgress }, { presentReport }] = await Promise.all([
      import("../../library/run.js"),
      import("../../reports/progress.js"),
      import("../present.js"),
    ]);
    const progress = showProgress(process.stderr, process.env);
    const report = await run(flags, { signal: interruptionSignal(), ...progress }).finally(progress.end);
    await presentReport(report, flags.out);
    process.exitCode = EXIT_CODE[report.verdict];
  });
}
