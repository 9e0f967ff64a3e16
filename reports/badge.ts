import { makeBadge } from "badge-maker";
import { ClassName, type Report, type Verdict } from "../spec/generated/report.js";
import { VERDICT_WORDS, withStatus } from "./status.js";

const COLOURS: Record<Verdict, string> = {
  conformant: "#1a7f37",
  "not-conformant": "#cf222e",
  incomplete: "#9a6700",
};

/** Says how much was claimed and left untested, so that a narrow run cannot pass for a whole one. */
export function renderBadge(report: Report): string {
  const { verdict, profile, partial, classes } = report;
  const untested = withStatus("untested", report).length;
  const parts = [
    VERDICT_WORDS[verdict].toLowerCase(),
    partial && "partial run",
    profile === "allternit" && `${classes.length} of ${ClassName.schema.enum.length} classes`,
    untested > 0 && `${untested} untested`,
  ];
  return makeBadge({
    label: profile === "mcp" ? "MCP" : "Allternit",
    message: parts.filter(Boolean).join(", "),
    color: COLOURS[partial && verdict === "conformant" ? "incomplete" : verdict],
  });
}
