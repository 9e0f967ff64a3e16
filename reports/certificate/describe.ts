import type { KeyObject } from "node:crypto";
import type { Certificate } from "../../spec/generated/certificate.js";
import { ClassName, type Report } from "../../spec/generated/report.js";
import { inertLine } from "../inert.js";
import { grouped } from "../outline.js";
import { counted, tally } from "../status.js";
import { describeTarget } from "../wording.js";
import { type Gap, resultsIn, STATEMENT } from "./claims.js";
import { fingerprintOf } from "./signature.js";

const LABEL_WIDTH = 15;

/** What a certificate covers and, as plainly, what it does not. */
export async function describeCertificate(
  certificate: Certificate,
  report: Report,
  key: KeyObject,
): Promise<string> {
  const { holder, suite, profile, classes, targets, seed, thorough } = certificate;
  const targetLines = targets.map((target) => `${target.option}: ${describeTarget(target)}`);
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
    ...rows("  Targets", targetLines),
    ...rows("  Checks", [tally(report)]),
    "",
    "Not covered",
    ...rows("  Classes", otherClasses.length > 0 ? [otherClasses.join(", ")] : []),
    ...rows("  Untested", requirementLines(report, "untested")),
    ...rows("  Not met", requirementLines(report, "warnings")),
    ...rows("  Inapplicable", requirementLines(report, "inapplicable")),
    "  Requirements that cannot be seen from outside a host.",
    "",
    // Ours, not the certificate's: its holder could have signed any words.
    STATEMENT,
  ]
    .map(inertLine)
    .join("\n");
}

/** With a count, since a requirement's other checks may have passed. */
function requirementLines(report: Report, gap: Gap): string[] {
  const lines = grouped(resultsIn(report, gap), ({ requirement }) => requirement).map(([id, results]) => {
    const { length } = report.results.filter(({ requirement }) => requirement === id);
    return `${results[0].level}  ${id} (${results.length} of ${counted(length, "check")})`;
  });
  return lines.sort();
}

function rows(label: string, values: string[]): string[] {
  return values.map((value, index) => `${(index === 0 ? label : "").padEnd(LABEL_WIDTH)} ${value}`);
}
