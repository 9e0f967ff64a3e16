import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { TOKEN_VARIABLES } from "../../runner/credentials.js";
import { flagOf, OPTION_SCHEMAS } from "../../runner/flags.js";
import { packagePath } from "../../support/package-files.js";

test("docs/configuration.md has a row for each option and token, and for nothing else", () => {
  const manual = readFileSync(packagePath("docs", "configuration.md"), "utf8");
  const tables = manual.slice(manual.indexOf("## Options"), manual.indexOf("## The library"));
  const firstCells = tables.match(/^\| `[^|]+/gm).join("");
  const named = new Set([...firstCells.matchAll(/`([\w-]+)[^`]*`/g)].map(([, name]) => name));
  const options = Object.entries(OPTION_SCHEMAS).map(([key, { type }]) =>
    type === "object" ? key : flagOf(key),
  );
  expect([...named].sort()).toEqual([...options, ...Object.values(TOKEN_VARIABLES)].sort());
});
