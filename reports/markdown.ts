import { inertLine } from "./inert.js";

/** Inside a code span, nothing is a tag, a link or a mention. Not for table cells, which `|` would end. */
export function codeSpan(text: string): string {
  const line = inertLine(text);
  const ticks = backticksAround(line, 1);
  const padding = line === "" || line.includes("`") ? " " : "";
  return `${ticks}${padding}${line}${padding}${ticks}`;
}

export function codeBlock(inertLines: string[]): string {
  const text = inertLines.join("\n");
  const fence = backticksAround(text, 3);
  return `${fence}text\n${text}\n${fence}`;
}

/** For a sentence of the project's or the operator's own. */
export function plainText(text: string): string {
  return text.replace(/[\\`*_<[&~]/g, "\\$&");
}

export function table(header: string[], rows: (string | number)[][]): string {
  const line = (cells: (string | number)[]): string => `| ${cells.join(" | ")} |`;
  return [header, header.map(() => "---"), ...rows].map(line).join("\n");
}

function backticksAround(text: string, least: number): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}
