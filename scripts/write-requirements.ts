import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { requirementsPages } from "./requirements/pages.js";

for (const [path, text] of await requirementsPages()) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
