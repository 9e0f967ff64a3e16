// What `lint`, `pack` and `generate` share.
import type { Finding } from "../reference/package/findings.js";
import { inertLine } from "../reports/inert.js";
import { UsageError } from "../support/errors.js";

/** A file that cannot be read or written is the user's to mend. */
export async function onUsersFiles<Value>(action: string, work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new UsageError(inertLine(`Cannot ${action}: ${error.message}`));
  }
}

export function printFindings(findings: Finding[], leftOut: string[], summary: string): void {
  const lines = [
    ...leftOut.map((path) => `Left out ${path}`),
    ...findings.map(({ severity, code, message }) => `${severity} ${code}: ${message}`),
    summary,
  ];
  console.log(lines.map(inertLine).join("\n"));
}
