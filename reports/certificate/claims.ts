import { createHash } from "node:crypto";
import type { Certificate } from "../../spec/generated/certificate.js";
import type { Outcome } from "../../spec/generated/report.js";
import type { SavedReport } from "../read-report.js";

export const STATEMENT =
  "This is the holder's own attestation that it ran the suite and got the report named here. Neither Allternit nor the suite's authors have reviewed it. Anyone with access to the targets can repeat the run from its seed.";

/** All that a certificate says of its report. `verify` derives it again, so a format never changes this. */
export type Claims = Omit<Certificate, "format" | "statement" | "holder" | "issuedAt">;

export function claimsOf({ report, bytes }: SavedReport): Claims {
  const requirementsWith = (...outcomes: Outcome[]): string[] => {
    const results = report.results.filter(({ outcome }) => outcomes.includes(outcome));
    return [...new Set(results.map(({ requirement }) => requirement))].sort();
  };
  return {
    suite: { name: report.suite.name, version: report.suite.version },
    requirementsDigest: report.requirementsDigest,
    profile: report.profile,
    classes: report.classes.map(({ name }) => name),
    targets: report.targets,
    seed: report.seed,
    thorough: report.thorough,
    checkedAt: report.finishedAt,
    untested: requirementsWith("untested", "error"),
    inapplicable: requirementsWith("inapplicable"),
    warnings: requirementsWith("fail"),
    reportSha256: sha256(bytes),
  };
}

export function sha256(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}
