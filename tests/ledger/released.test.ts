import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CorpusManifest } from "../../spec/generated/corpus.js";
import { allChecks } from "../support/faults.js";
import { frozen } from "../support/files.js";

test("every released check id still exists, since baselines and --only name them", async () => {
  const ids = new Set((await allChecks()).map(({ id }) => id));
  const released = readFileSync(frozen("check-ids.txt"), "utf8").trim().split(/\s+/);
  expect(released.filter((id) => !ids.has(id))).toEqual([]);
});

test("a released corpus manifest still fits the schema", () => {
  const manifest = JSON.parse(readFileSync(frozen("manifest.json"), "utf8"));
  expect(CorpusManifest.problem(manifest, "manifest")).toBeUndefined();
});
