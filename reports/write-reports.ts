import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Report } from "../spec/generated/report.js";
import { messageOf, UsageError } from "../support/errors.js";
import { writeWhole } from "../support/write-whole.js";
import { evidenceFiles, evidencePath } from "./evidence-files.js";
import { inertJson } from "./inert.js";
import { REPORT_FILE, readReport } from "./read-report.js";

const RENDERERS: Record<string, (report: Report) => string> = {};

/** Makes sure that the folder can be written, and removes what an earlier run wrote there, and only that. */
export async function prepareFolder(folder: string): Promise<void> {
  const earlier = await readReport(folder).catch(() => undefined);
  const evidence = earlier ? evidenceFiles(earlier.report).map(evidencePath) : [];
  try {
    await writeWhole(join(folder, `.${REPORT_FILE}`), "");
    for (const name of [`.${REPORT_FILE}`, ...evidence, ...Object.keys(RENDERERS), REPORT_FILE]) {
      await rm(join(folder, name), { force: true });
    }
  } catch (error) {
    throw new UsageError(`--out: cannot write into ${folder} (${messageOf(error)}).`);
  }
}

/** Writes `report.json` and all that derives from it. `json` keeps the bytes of a saved report. */
export async function writeReports(
  report: Report,
  folder: string,
  json: string | Buffer = inertJson(report),
): Promise<void> {
  await writeWhole(join(folder, REPORT_FILE), json);
  for (const [name, render] of Object.entries(RENDERERS))
    await writeWhole(join(folder, name), render(report));
  for (const file of evidenceFiles(report)) {
    await writeWhole(join(folder, evidencePath(file)), Buffer.from(file.base64, "base64"));
  }
}
