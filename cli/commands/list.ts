import { type Command, Option } from "commander";
import { ClassName, Level, Profile } from "../../spec/generated/report.js";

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
      new Option("--profile <NAME>", "whose rules to list").choices(Profile.schema.enum).default("allternit"),
    )
    .addOption(new Option("--class <NAME...>", "only these classes").choices(ClassName.schema.enum))
    .addOption(new Option("--level <LEVEL>", "only this level").choices(Level.schema.enum))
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
