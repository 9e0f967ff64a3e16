import type { Command } from "commander";
import type { Options } from "../../spec/generated/config.js";
import { interruptionSignal } from "../interruption.js";
import { runFlags } from "../run-flags.js";

export function registerRun(program: Command): void {
  const command = program
    .command("run")
    .description("check the targets that the flags or a config file name");
  for (const flag of runFlags()) command.addOption(flag);
  command.action(async (flags: Options) => {
    (await import("../heap.js")).collectGarbageSooner();
    const [{ prepare }, { execute }, { showProgress }, { presentReport }, { exitCodeOf }] = await Promise.all(
      [
        import("../../library/prepare.js"),
        import("../../library/execute.js"),
        import("../../reports/progress.js"),
        import("../present.js"),
        import("../../runner/gate.js"),
      ],
    );
    const prepared = await prepare(flags);
    const progress = showProgress(process.stderr, process.env);
    const report = await execute(prepared, { signal: interruptionSignal(), ...progress }).finally(
      progress.end,
    );
    await presentReport(report, prepared.options.out);
    process.exitCode = exitCodeOf(report);
  });
}
