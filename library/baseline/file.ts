import { existsSync } from "node:fs";
import { type Document, isMap, isScalar, type Pair, type Scalar, visit, YAMLMap } from "yaml";
import { Baseline } from "../../spec/generated/baseline.js";
import type { BaselineEntry } from "../../spec/generated/report.js";
import { UsageError } from "../../support/errors.js";
import { SUITE } from "../../support/package-files.js";
import { writeWhole } from "../../support/write-whole.js";
import { type DataFile, isJsonPath, parseData, readDataFile, unknownKeyIn } from "../data-file.js";

const FORMAT = Baseline.schema.properties.format.const;
const SCHEMA = `./node_modules/${SUITE.name}/spec/schemas/baseline.json`;
const NEW_YAML = `# yaml-language-server: $schema=${SCHEMA}
# Known failures: each check's id, and why its failure is accepted. The checks still run.
format: ${FORMAT}
failures:
`;
const NEW_JSON = JSON.stringify({ $schema: SCHEMA, format: FORMAT });

export interface BaselineFile extends DataFile {
  /** By check id. */
  reasons: Map<string, string>;
}

/** A file that is empty, or does not exist yet, has no entries. */
export async function readBaseline(path: string): Promise<BaselineFile> {
  const saved = existsSync(path) ? await readDataFile(path, "--baseline", FORMAT) : undefined;
  const file = saved?.text.trim() ? saved : newFile(path);
  const { value } = file;
  if (!Baseline.is(value)) throw new UsageError(`--baseline ${path}: ${problemOf(file)}`);
  return { ...file, reasons: new Map(Object.entries(value.failures ?? {}) as [string, string][]) };
}

function newFile(path: string): DataFile {
  return isJsonPath(path) ? parseData(NEW_JSON, true) : parseData(NEW_YAML, false);
}

function problemOf({ value }: DataFile): string {
  const [, key, id] = Baseline.error(value)?.instancePath.split("/") ?? [];
  if (id !== undefined) return `${id} needs a reason, as text.`;
  if (key === "failures") return "failures must map each check id to its reason.";
  return (
    unknownKeyIn(value, Object.keys(Baseline.schema.properties)) ??
    `${Baseline.problem(value, "")?.slice(1)}.`
  );
}

/** Makes the additions and removals among `entries`, and leaves the rest of the file as it is. */
export async function writeBaseline(
  path: string,
  file: BaselineFile,
  entries: BaselineEntry[],
): Promise<void> {
  const { document } = file;
  const failures = failuresIn(document);
  for (const { id, reason, state } of entries) {
    if (state === "added") failures.add(document.createPair(id, reason));
  }
  for (const { id, state } of entries) {
    if (state === "removed") remove(document, failures, id);
  }
  const text = isJsonPath(path) ? `${JSON.stringify(document, null, 2)}\n` : toYaml(document, failures);
  await writeWhole(path, file.text.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
}

type Failures = YAMLMap<Scalar<string>, unknown>;

function failuresIn(document: Document): Failures {
  const present = document.get("failures", true);
  const failures = (isMap(present) ? present : new YAMLMap()) as Failures;
  // Comments under a bare `failures:` belong to its empty value.
  if (isScalar(present)) failures.commentBefore = joined(present.commentBefore, present.comment);
  failures.flow = false;
  document.set("failures", failures);
  return failures;
}

function toYaml(document: Document, { items, commentBefore, comment }: Failures): string {
  if (items.length === 0) {
    // A line can be added under a bare `failures:`, but not under `failures: {}`.
    document.set("failures", null);
    document.comment = joined(commentBefore, comment, document.comment) ?? null;
  }
  return document.toString({ lineWidth: 0, nullStr: "" });
}

/** The comment lines above an entry may be about its neighbours too, so they stay, as does a shared reason. */
function remove(document: Document, failures: Failures, id: string): void {
  const index = failures.items.findIndex(({ key }) => String(key.value) === id);
  const { key, value } = failures.items[index] as Pair<Scalar, Scalar>;
  visit(document, {
    Alias: (_, alias) => (alias.resolve(document) === value ? document.createNode(value?.value) : undefined),
  });
  const next = failures.items[index + 1]?.key;
  if (next) next.commentBefore = joined(key.commentBefore, next.commentBefore);
  else failures.comment = joined(key.commentBefore, failures.comment);
  failures.items.splice(index, 1);
}

function joined(...comments: (string | null | undefined)[]): string | undefined {
  return comments.filter(Boolean).join("\n") || undefined;
}
