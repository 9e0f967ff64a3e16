import picomatch from "picomatch/posix.js";
import type { ClassName, Level, Profile } from "../spec/generated/report.js";
import { findRequirement } from "../spec/ledger/index.js";
import type { CheckInfo } from "./check.js";
import type { Group } from "./group.js";

export interface CheckClass {
  name: ClassName;
  groups: readonly Group[];
}

export interface PlannedCheck extends CheckInfo {
  class: ClassName;
  level: Level;
  group: Group;
}

/** The checks that a profile asks of these classes, in report order. */
export function planChecks(classes: readonly CheckClass[], profile: Profile): PlannedCheck[] {
  return classes.flatMap(({ name, groups }) =>
    groups.flatMap((group) =>
      group.checks.flatMap((check) => {
        const requirement = findRequirement(check.requirement);
        if (!requirement)
          throw new Error(`${check.id} names ${check.requirement}, which is not in the ledger.`);
        const level = requirement.levels[profile];
        if (!level || (check.profile ?? profile) !== profile) return [];
        const needs = [...(group.needs ?? []), ...(check.needs ?? [])];
        const shared = [...(group.shared ?? []), ...(check.shared ?? [])];
        return { ...check, needs, shared, class: name, level, group };
      }),
    ),
  );
}

/** A pattern is a glob for a whole id, or for the start of one up to a dot. */
export function idMatcher(patterns: readonly string[]): (id: string) => boolean {
  const isMatch = picomatch(patterns.flatMap((pattern) => [pattern, `${pattern}.*`]));
  return (id) => isMatch(id);
}
