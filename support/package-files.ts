import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import manifest from "../package.json" with { type: "json" };

export const SUITE: { name: string; version: string } = { name: manifest.name, version: manifest.version };

/** A path inside this package, the same from its source and from its bundle. */
export function packagePath(...segments: string[]): string {
  const manifestPath = createRequire(import.meta.url).resolve(`${SUITE.name}/package.json`);
  return join(dirname(manifestPath), ...segments);
}

/** The built text of `name.browser.ts` (as `name.js`) or of `name.css`. */
export function browserAsset(name: string): string {
  return readFileSync(packagePath("dist", "browser", name), "utf8");
}
