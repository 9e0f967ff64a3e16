import { readFile } from "node:fs/promises";
import type { BrowserContext } from "playwright-core";
import { cannotJudge } from "../../runner/outcomes.js";
import type { Settings } from "../../runner/settings.js";
import { isJsonObject, parseJson } from "../../support/json.js";

export type StorageState = Awaited<ReturnType<BrowserContext["storageState"]>>;

// Shorter values are settings such as "dark", and masking them would garble the report.
const SHORTEST_SECRET = 12;

export async function readStorageState({
  storageState: path,
  secrets,
}: Settings): Promise<StorageState | undefined> {
  if (!path) return undefined;
  const state = parseJson(new TextDecoder().decode(await readFile(path)));
  if (!isJsonObject(state) || !(Array.isArray(state.cookies) || Array.isArray(state.origins))) {
    cannotJudge(
      `--storage-state: ${path} is not a Playwright storage state, which is UTF-8 JSON with "cookies" and "origins".`,
    );
  }
  const { cookies = [], origins = [] } = state as Partial<StorageState>;
  for (const entry of [...cookies, ...origins.flatMap(({ localStorage }) => localStorage)]) {
    if (entry?.value?.length >= SHORTEST_SECRET) secrets.add(entry.value);
  }
  return { cookies, origins };
}
