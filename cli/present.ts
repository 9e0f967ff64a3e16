import { join } from "node:path";
import { renderTerminal } from "../reports/terminal.js";
import type { Report } from "../spec/generated/report.js";

/** Shows a report to the person or the CI job that asked for it. `out` is where its files were written. */
export async function presentReport(report: Report, out?: string): Promise<void> {
  const { stdout } = process;
  console.log(renderTerminal(report, { colour: stdout.isTTY && stdout.hasColors() }));
  if (out) console.log(`Report: ${join(out, "report.json")}`);
}
