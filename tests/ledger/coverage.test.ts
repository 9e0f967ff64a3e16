import { describe, expect, test } from "vitest";
import { listChecks } from "../../library/claim.js";
import { idMatcher } from "../../runner/plan.js";
import { ClassName } from "../../spec/generated/report.js";
import { LEDGER } from "../../spec/ledger/index.js";
import { loadClasses } from "../../suites/classes.js";
import { allChecks } from "../support/faults.js";

const checks = await allChecks();
const faultModules = import.meta.glob("../faults/**/*.faults.ts", { eager: true });
const repeated = (ids) => ids.filter((id, index) => ids.indexOf(id) !== index);

test("requirement ids are unique, readable and start with a class", () => {
  expect(repeated(LEDGER.map(({ id }) => id))).toEqual([]);
  expect(LEDGER.filter((row) => !/^[a-z]+(\.[a-z0-9-]+)+$/.test(row.id) || !ClassName.is(row.class))).toEqual(
    [],
  );
});

test("every requirement has a level in some profile", () => {
  expect(LEDGER.filter(({ levels }) => !levels.allternit && !levels.mcp)).toEqual([]);
});

test.for(["allternit", "mcp"] as const)(
  "each testable row of profile %s has a check, and no other",
  async (profile) => {
    const checked = new Set((await listChecks(profile)).map(({ requirement }) => requirement));
    const rows = LEDGER.filter(({ levels }) => levels[profile]);
    expect(rows.filter((row) => checked.has(row.id) === Boolean(row.untestable)).map(({ id }) => id)).toEqual(
      [],
    );
  },
);

describe.for(ClassName.schema.enum)("class %s", (name) => {
  const ids = checks.filter((check) => check.class === name).map(({ id }) => id);

  test("check ids are unique, readable and start with the class", async () => {
    const [{ groups }] = await loadClasses([name]);
    expect(repeated(groups.flatMap((group) => group.checks.map(({ id }) => id)))).toEqual([]);
    expect(ids.filter((id) => !new RegExp(`^${name}(\\.[a-z0-9-]+)+$`).test(id))).toEqual([]);
  });

  test("no id is the start of another, so that a replay runs one check", () => {
    expect(ids.filter((id) => ids.some((other) => other.startsWith(`${id}.`)))).toEqual([]);
  });

  test("every check fails on a named fault", () => {
    const named = Object.values(faultModules).flatMap(({ faults }) => faults.flatMap(({ fails }) => fails));
    const hasFault = idMatcher(named);
    expect(ids.filter((id) => !hasFault(id))).toEqual([]);
  });
});
