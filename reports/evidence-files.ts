import type { FileEvidence, Report } from "../spec/generated/report.js";

/** Where the file is saved, from the folder of the report. */
export function evidencePath({ name }: FileEvidence): string {
  return `evidence/${name}`;
}

export function evidenceFiles({ results }: Report): FileEvidence[] {
  return results.flatMap(({ evidence }) => evidence.filter((item) => item.kind === "file"));
}
