import { flagOf } from "../runner/flags.js";
import { idMatcher, type PlannedCheck, planChecks } from "../runner/plan.js";
import type { Options } from "../spec/generated/config.js";
import type { ClassName, Profile } from "../spec/generated/report.js";
import { CLASS_NAMES, CLASSES, loadClasses } from "../suites/classes.js";
import { UsageError } from "../support/errors.js";

export function classesOf(profile: Profile): ClassName[] {
  return profile === "mcp" ? ["server"] : CLASS_NAMES;
}

/** Every check of these classes in a profile, without running anything. */
export async function listChecks(profile: Profile, classes = classesOf(profile)): Promise<PlannedCheck[]> {
  return planChecks(await loadClasses(classes), profile);
}

/** The checks that a run with these options makes. */
export async function planRun(options: Options): Promise<PlannedCheck[]> {
  const checks = await listChecks(options.profile ?? "allternit", claimedClasses(options));
  const { only = [] } = options;
  const unmatched = only.find((pattern) => !checks.map(({ id }) => id).some(idMatcher([pattern])));
  if (unmatched) throw new UsageError(`--only ${unmatched} matches no check of the claimed classes.`);
  const isSelected = idMatcher(only);
  return only.length > 0 ? checks.filter(({ id }) => isSelected(id)) : checks;
}

function claimedClasses(options: Options): ClassName[] {
  const { profile = "allternit", reference, class: wanted = [], skipClass = [] } = options;
  const lacking = (name: ClassName): string[] =>
    reference ? [] : CLASSES[name].claimedBy.filter((key) => options[key] === undefined).map(flagOf);
  for (const name of wanted) {
    if (!classesOf(profile).includes(name))
      throw new UsageError(`--profile ${profile} has no --class ${name}.`);
    if (lacking(name).length > 0)
      throw new UsageError(`--class ${name} needs ${lacking(name).join(" and ")}.`);
  }
  const targeted = classesOf(profile).filter((name) => lacking(name).length === 0);
  if (targeted.length === 0) {
    const flags = new Set(
      classesOf(profile).flatMap((name) => CLASSES[name].claimedBy.slice(0, 1).map(flagOf)),
    );
    throw new UsageError(`Nothing to check: give ${[...flags].join(", ")} or --reference.`);
  }
  const claimed = targeted.filter(
    (name) => (wanted.length === 0 || wanted.includes(name)) && !skipClass.includes(name),
  );
  if (claimed.length === 0) throw new UsageError("--skip-class leaves no class to check.");
  return claimed;
}
