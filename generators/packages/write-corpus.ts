import { createHash } from "node:crypto";
import { createWriteStream, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { crc32 } from "node:zlib";
import { sample } from "fast-check";
import type { CorpusCase } from "../../spec/generated/corpus.js";
import { findRequirement } from "../../spec/ledger/index.js";
import { anyCase } from "./arbitraries.js";
import type { Case } from "./case.js";
import { CORPUS } from "./corpus/index.js";
import { draftOf, zipOf } from "./draft.js";

/** Writes the named cases, `count` random ones and their manifest, one at a time. Gives the number of ZIPs. */
export async function writeCorpus(folder: string, seed: number, count: number): Promise<number> {
  const [manifest, unfinished] = [join(folder, "manifest.json"), join(folder, "manifest.json.tmp")];
  mkdirSync(folder, { recursive: true });
  // An interrupted run must not leave the answers of earlier ZIPs beside its own.
  rmSync(manifest, { force: true });
  async function* manifestLines(): AsyncIterable<string> {
    let before = `{"format":1,"seed":${seed},"cases":[`;
    for (const each of allCases(seed, count)) {
      yield `${before}\n${JSON.stringify(await writeCase(folder, each))}`;
      before = ",";
    }
    yield "\n]}\n";
  }
  await pipeline(manifestLines, createWriteStream(unfinished));
  renameSync(unfinished, manifest);
  return CORPUS.length + count;
}

/** Each random case has a seed of its own, so a larger count only adds to a smaller one. */
function* allCases(seed: number, count: number): Iterable<Case> {
  yield* CORPUS;
  for (let index = 1; index <= count; index++) {
    const drawn = sample(anyCase, { seed: crc32(`${seed} ${index}`), numRuns: 1, unbiased: true });
    yield* drawn.map((each) => ({ ...each, id: `package.random.${index}` }));
  }
}

async function writeCase(
  folder: string,
  { id, description, requirement, answer, steps }: Case,
): Promise<CorpusCase> {
  const level = findRequirement(requirement)?.levels.allternit;
  if (!level) throw new Error(`${id} names ${requirement}, which is not in the ledger.`);
  const bytes = await zipOf(draftOf(...steps));
  const file = `${id}.zip`;
  writeFileSync(join(folder, file), bytes);
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  const { leavesSkillsOpen: _, ...expect } = answer;
  return { id, file, sha256, description, requirement, level, expect };
}
