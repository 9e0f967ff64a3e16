import type { KeyObject } from "node:crypto";
import type { Certificate } from "../../spec/generated/certificate.js";
import { ClassName, type Report } from "../../spec/generated/report.js";
import { describeTarget } from "../findings.js";
import { inertLine } from "../inert.js";
import { tally } from "../status.js";
import { STATEMENT } from "./claims.js";
import { fingerprintOf } from "./signature.js";

const LABEL_WIDTH = 15;

/** What a certificate covers and, as plainly, what it does not. */
export async function describeCertificate(
  certificate: Certificate,
  report: Report,
  key: KeyObject,
): Promise<string> {
  const { holder, suite, profile, classes, targets, seed, thorough } = certificate;
  const levels = new Map(report.results.map(({ requirement, level }) => [requirement, level]));
  const withLevels = (ids: string[]): string[] => ids.map((id) => `${levels.get(id)}  ${id}`).sort();
  const otherClasses = ClassName.schema.enum.filter((name) => !classes.includes(name));
  return [
    ...rows("Holder", [holder]),
    ...rows("Key", [await fingerprintOf(key)]),
    ...rows("Issued", [`${certificate.issuedAt}, for a run that ended ${certificate.checkedAt}`]),
    ...rows("Run", [`${suite.name} ${suite.version}, seed ${seed}${thorough ? ", --thorough" : ""}`]),
    ...rows("Report", [`SHA-256 ${certificate.reportSha256}`]),
    "",
    "Covered",
    ...rows("  Profile", [profile]),
    ...rows("  Classes", [classes.join(", ")]),
    ...rows(
      "  Targets",
      targets.map((target) => `${target.option}: ${describeTarget(target)}`),
    ),
    ...rows("  Checks", [tally(report)]),
    "",
    "Not covered",
    ...rows("  Classes", otherClasses.length > 0 ? [otherClasses.join(", ")] : []),
    ...rows("  Untested", withLevels(certificate.untested)),
    ...rows("  Not met", withLevels(certificate.warnings)),
    ...rows("  Inapplicable", withLevels(certificate.inapplicable)),
    "  Requirements that cannot be seen from outside a host.",
    "",
    // Ours, not the certificate's: its holder could have signed any words.
    STATEMENT,
  ]
    .map(inertLine)
    .join("\n");
}

function rows(label: string, values: string[]): string[] {
  return values.map((value, index) => `${(index === 0 ? label : "").padEnd(LABEL_WIDTH)} ${value}`);
}
