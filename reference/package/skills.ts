import type { ImportedPackage } from "../../spec/generated/importer.js";
import type { PackageFiles } from "./entry.js";
import { type Finding, quoted, type Reading, warning } from "./findings.js";
import type { Description } from "./frontmatter-yaml.js";
import { NOT_UTF8, textOf } from "./json-file.js";

const SKILL_PATH = /^skills\/([^/]+)\/SKILL\.md$/;
const FENCE = /^---[ \t]*$/gm;
const PLAIN_LINE = /^[a-z][a-z-]{0,40}: \p{L}[^:#\p{C}\p{Zl}\p{Zp}]*$/u;
// Parsing YAML takes more than linear time on some input.
const LONGEST_FRONTMATTER = 32_768;

type Skills = ImportedPackage["skills"];

export async function readSkills(files: PackageFiles): Promise<Required<Reading<Skills>>> {
  const [value, findings]: [Skills, Finding[]] = [[], []];
  for (const [path, bytes] of files) {
    const name = SKILL_PATH.exec(path)?.[1];
    if (name === undefined) continue;
    const { description, problem } = await readDescription(bytes);
    if (problem) findings.push(warning("skill.frontmatter", `${quoted(path)} ${problem}`));
    value.push(description === undefined ? { name } : { name, description });
  }
  return { value, findings };
}

async function readDescription(bytes: Uint8Array): Promise<Description> {
  const text = textOf(bytes)?.replace(/\r\n?/g, "\n");
  if (text === undefined) return { problem: NOT_UTF8 };
  const [opening, closing] = text.matchAll(FENCE);
  if (opening?.index !== 0) {
    return { problem: "has no frontmatter. Start it with ---, a description: line, and --- again." };
  }
  if (!closing) return { problem: "has frontmatter that never ends. Close it with a line of ---." };
  if (closing.index > LONGEST_FRONTMATTER) {
    return { problem: `has over ${LONGEST_FRONTMATTER} characters of frontmatter. Move text to its body.` };
  }
  const yaml = text.slice(0, closing.index);
  return plainDescription(yaml) ?? (await import("./frontmatter-yaml.js")).descriptionIn(yaml);
}

/** Most frontmatter is lines of plain words, and loading the parser takes longer than the rest of `lint`. */
export function plainDescription(yaml: string): Description | undefined {
  const lines = yaml.split("\n").slice(1, -1);
  if (!lines.every((line) => PLAIN_LINE.test(line))) return undefined;
  const fields = new Map(lines.map((line) => [line.split(": ")[0], line.split(": ")[1]]));
  const description = fields.get("description")?.trim();
  // One word may be a boolean or null, and a repeated key is an error.
  return description?.includes(" ") && fields.size === lines.length ? { description } : undefined;
}
