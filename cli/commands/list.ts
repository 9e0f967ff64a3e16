import { type Command, Option } from "commander";
import type { ClassName, Level, Profile } from "../../spec/generated/report.js";
// Not the generated shapes, whose validators every start of the command would then load.
import report from "../../spec/schemas/report.json" with { type: "json" };

interface ListFlags {
  profile: Profile;
  class?: ClassName[];
  level?: Level;
  json?: boolean;
}

export function registerList(program: Command): void {
  program
    .command("list")
    .description("list the requirements")
    .addOption(
      new Option("--profile <NAME>", "whose rules to list")
        .choices(report.$defs.Profile.enum)
        .default("allternit"),
    )
    .addOption(new Option("--class <NAME...>", "only these classes").choices(report.$defs.ClassName.enum))
    .addOption(new Option("--level <LEVEL>", "only this level").choices(report.$defs.Level.enum))
    .option("--json", "print each in full, with its rulings and checks")
    .action(async ({ profile, class: classes, level, json }: ListFlags) => {
      const [{ listRequirements }, { renderList }] = await Promise.all([
        import("../../library/requirements.js"),
        import("../../reports/ledger-text.js"),
      ]);
      const requirements = await listRequirements({ profile, classes, level });
      console.log(json ? JSON.stringify(requirements, null, 2) : renderList(requirements, profile));
    });
}
