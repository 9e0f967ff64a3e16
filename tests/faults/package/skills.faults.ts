import { changing, fault, hasCode, refusal, rewriting } from "./host.js";

const SKILL = /SKILL\.md$/;

export const faults = [
  fault(
    "reads only the first line of a description",
    ["skills.yaml.{folded*,literal,continued,next-line}"],
    rewriting(SKILL, (text) => text.replace(/^(description:.*)(\n {2}.*)+/m, "$1")),
  ),
  fault(
    "keeps the quotes of a description",
    ["skills.read.*-quoted", "skills.yaml.{escapes,doubled-quote}"],
    rewriting(SKILL, (text) => text.replace(/^description: (?=["'])/m, "description: |\n  ")),
  ),
  fault(
    "takes the last description in the file",
    ["skills.read.rule-in-body", "skills.warning.{description-in-body,not-at-start}"],
    rewriting(SKILL, (text) => `---\n${text.match(/^description: .*/gm)?.at(-1)}\n---\n`),
  ),
  fault(
    "makes missing frontmatter an error",
    [
      "skills.warning.{no-*,empty-file,empty-frontmatter,description-in-body,not-at-start,similar-key,commented-out,among-valid,unclosed,invalid-yaml}",
    ],
    { reply: (reply) => (hasCode(reply, "skill.frontmatter") ? refusal("skill.frontmatter") : reply) },
    [],
  ),
  fault(
    "ends the frontmatter at any three dashes",
    ["skills.read.punctuation"],
    rewriting(SKILL, (text) => text.replace(" --- ", "\n---\n")),
  ),
  fault(
    "reads skills as Latin-1",
    ["skills.read.unicode"],
    rewriting(SKILL, (text) => Buffer.from(text).toString("latin1")),
  ),
  fault(
    "needs a name in the frontmatter",
    ["skills.read.{no-name,other-keys,no-body}"],
    rewriting(SKILL, (text) => (/^name:/m.test(text) ? text : "")),
  ),
  fault(
    "takes any key that ends with description",
    ["skills.read.other-keys", "skills.yaml.nested-first", "skills.warning.{similar-key,commented-out}"],
    rewriting(SKILL, (text) =>
      text.replace(/^\S*[ -]+(description: .*)[\s\S]*?\n---/m, "$1\n---").replace("metadata:\n", ""),
    ),
  ),
  fault(
    "imports ten skills at most",
    ["skills.read.several"],
    changing(({ skills }) => ({ skills: skills.slice(0, 10) })),
  ),
  fault(
    "takes every Markdown file for a skill",
    ["skills.read.{companion-files,outside-skills}"],
    changing(({ files, skills }) => ({
      skills: [
        ...skills,
        ...files
          .filter((path) => /\.md$/.test(path))
          .slice(skills.length)
          .map((name) => ({ name })),
      ],
    })),
  ),
];
