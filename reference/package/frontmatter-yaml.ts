import { isAlias, isScalar, parseDocument } from "yaml";
import { SkillFrontmatter } from "../../spec/generated/plugin.js";

export type Description = { description: string; problem?: never } | { description?: never; problem: string };

/** Reads the one node that it needs, so that aliases are never expanded. */
export function descriptionIn(yaml: string): Description {
  const document = parseDocument(yaml, { prettyErrors: false });
  const [broken] = document.errors;
  if (broken) {
    const line = yaml.slice(0, broken.pos[0]).split("\n").length;
    const fix = 'Correct it; a value with ": " in it needs quotes.';
    return { problem: `has invalid YAML in line ${line}: ${broken.message}. ${fix}` };
  }
  const written = document.get("description", true);
  const node = isAlias(written) ? written.resolve(document) : written;
  const frontmatter = { description: isScalar(node) ? node.value : undefined };
  if (SkillFrontmatter.is(frontmatter)) return { description: frontmatter.description.trim() };
  return { problem: "has no description in its frontmatter. Add a line of text that says when to use it." };
}
