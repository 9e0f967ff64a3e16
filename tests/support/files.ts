import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { packagePath } from "../../support/package-files.js";
import { scratchFolder } from "./cli.js";

/** Writes files by relative path into a scratch folder, and gives the full path of any name in it. */
export function scratchFiles(files = {}) {
  const folder = scratchFolder();
  const pathOf = (name = "") => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(pathOf(name)), { recursive: true });
    writeFileSync(pathOf(name), content);
  }
  return pathOf;
}

/** Files as the first release stored them. Every later release must open them, so they never change. */
export function frozen(name: string) {
  return packagePath("tests", "fixtures", "format-1", name);
}
