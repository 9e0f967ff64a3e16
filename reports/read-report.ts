import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { Report } from "../spec/generated/report.js";
import { messageOf, UsageError } from "../support/errors.js";
import { isJsonObject } from "../support/json.js";
import { SUITE } from "../support/package-files.js";
import { inertLine } from "./inert.js";

export const REPORT_FILE = "report.json";
const LARGEST_REPORT_MIB = 256;

export interface SavedReport {
  report: Report;
  /** The file exactly as it is on disk. */
  bytes: Uint8Array;
}

/** Reads a `report.json`, or the one in a folder. It rejects with a `UsageError` that names the cause. */
export async function readReport(path: string): Promise<SavedReport> {
  try {
    const bytes = await readReportBytes(path);
    return { report: parseReport(bytes), bytes };
  } catch (error) {
    const isAbsent = (error as NodeJS.ErrnoException).code === "ENOENT";
    const cause = isAbsent ? "there is no such report" : messageOf(error);
    throw new UsageError(inertLine(`Cannot read ${path}: ${cause}.`));
  }
}

export async function readReportBytes(path: string): Promise<Uint8Array> {
  const file = await stat(path);
  if (file.isDirectory()) return readReportBytes(join(path, REPORT_FILE));
  if (file.size > LARGEST_REPORT_MIB * 1024 * 1024)
    throw new Error(`it is larger than ${LARGEST_REPORT_MIB} MiB`);
  return readFile(path);
}

export function parseReport(bytes: Uint8Array): Report {
  // Windows PowerShell saves redirected text as UTF-16. The decoder drops either byte order mark.
  const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  if (text.trim() === "") throw new Error("it is empty");
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Error(`it is not JSON (${messageOf(error)})`);
  }
  if (Report.is(value)) return value;
  const format = isJsonObject(value) && value.format;
  if (typeof format === "number" && format > Report.schema.properties.format.const) {
    throw new Error(`it has format ${format}, which needs a newer ${SUITE.name} than ${SUITE.version}`);
  }
  throw new Error(`it is not a conformance report (${Report.problem(value, "report")})`);
}
