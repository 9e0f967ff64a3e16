import * as fc from "fast-check";
import { expect, test } from "vitest";
import { descriptionIn } from "../../reference/package/frontmatter-yaml.js";
import { plainDescription } from "../../reference/package/skills.js";

test("where frontmatter is read without the YAML parser, the parser reads the same", () => {
  const piece = fc.constantFrom("Use", "true", "null", "é", " ", " ", " a", ..."\t\u00a0:#\"'[]{},&*!|>-%\\");
  const value = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(""));
  const line = fc.tuple(
    fc.constantFrom("description", "name", "null"),
    fc.constantFrom("", "true", "Use for"),
    value,
  );
  const texts = fc.sample(fc.array(line, { minLength: 1, maxLength: 2 }), { seed: 1, numRuns: 4000 });
  const plain = texts
    .map((lines) => `---\n${lines.map(([key, start, rest]) => `${key}: ${start}${rest}\n`).join("")}`)
    .filter(plainDescription);
  expect(plain.length).toBeGreaterThan(200);
  expect(plain.map(plainDescription)).toEqual(plain.map(descriptionIn));
});
