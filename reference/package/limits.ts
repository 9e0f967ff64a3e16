import { PackageLimits } from "../../spec/generated/plugin.js";
import { constantsOf } from "../../spec/shape.js";
import type { PackageEntry } from "./entry.js";
import { error, type Finding, PackageRefusal, quoted } from "./findings.js";

const LIMITS = constantsOf(PackageLimits);
/** Directories and __MACOSX/ are no files of the package, but cannot be without number either. */
const MOST_ENTRIES = 10_000;
const FEWER_FILES = `A package may have ${LIMITS.files} files: leave out what the plugin does not need.`;

export function verifyEntryCount(count: number): void {
  if (count <= MOST_ENTRIES) return;
  throw new PackageRefusal(
    "zip.too-many-entries",
    `The package has over ${MOST_ENTRIES} entries. ${FEWER_FILES}`,
  );
}

export function limitFindings(files: PackageEntry[]): Finding[] {
  const findings: Finding[] = [];
  if (files.length > LIMITS.files) {
    findings.push(error("zip.too-many-entries", `The package has ${files.length} files. ${FEWER_FILES}`));
  }
  const total = files.reduce((sum, { size }) => sum + size, 0);
  if (total > LIMITS.binaryBytes) {
    const largest = files.reduce((a, b) => (b.size > a.size ? b : a));
    const cause = `The files hold ${total} bytes uncompressed, and ${LIMITS.binaryBytes} is the limit.`;
    findings.push(error("zip.too-large", `${cause} Shrink or remove the largest, ${quoted(largest.name)}.`));
  }
  return findings;
}
