import { compose } from "../../generators/packages/arbitraries.js";
import { type Answer, imports } from "../../generators/packages/case.js";
import {
  contentOf,
  type Draft,
  draftOf,
  filesOf,
  SKILL,
  SKILL_BODY,
  type Step,
  skillWith,
  zipOf,
} from "../../generators/packages/draft.js";
import { file, manifest, server, skill, steps } from "../../generators/packages/edits.js";
import { validPackages } from "../../generators/packages/random-packages.js";
import { directories, macosx, ROOT, under } from "../../generators/packages/styles.js";
import { bytesOf } from "../../generators/zip/content.js";
import type { CheckContext } from "../../runner/check.js";
import { ensure, prerequisite, untested } from "../../runner/outcomes.js";
import { isJsonObject, type JsonObject, parseJson } from "../../support/json.js";
import { contentDeviations } from "./content.js";
import { type Deviation, ensureNone } from "./deviation.js";
import { readExport } from "./read-export.js";
import { check, describing, LARGEST_SAVED_ZIP, type Trial, zipFile } from "./trial.js";

const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
const JSON_FILES = ["plugin.json", "mcp.json"];
const SKILL_PATH = `skills/${SKILL}/SKILL.md`;

const PACKAGES: Record<string, Step> = {
  clean: steps(),
  "other-fields": manifest({ license: "MIT", beta: false, next: null, ui: { tags: ["sea", 0] } }),
  "binary-assets": steps(file("assets/deep/data.bin", EVERY_BYTE), file("assets/empty.bin", "")),
  "other-files": steps(
    file("README.md", "Tides\r\n"),
    file(`skills/${SKILL}/notes.md`),
    file(".editorconfig"),
  ),
  "unicode-names": steps(file("assets/marée.txt"), skill(skillWith("潮の満ち引きに使う。"), "潮汐")),
  headers: server({ type: "http", headers: { "X-Region": "eu" } }),
  "from-root-folder": steps(under(ROOT), macosx, directories),
};

type Context = CheckContext & { trial: Trial };

async function exportOf(context: Context, id: string, draft: Draft, answer: Answer): Promise<Buffer> {
  const { trial, record } = context;
  const { exportZip = untested('Needs an adapter command with the feature "export".') } = trial.importer;
  await prerequisite("Importing the package", () => trial.expect(id, draft, answer));
  const zip = await exportZip(await zipOf(draft), context);
  if (zip.length <= LARGEST_SAVED_ZIP) record(zipFile("The export", `${id}.export`, zip));
  return zip;
}

async function roundTrip(context: Context, id: string, draft: Draft, answer: Answer): Promise<void> {
  const zip = await exportOf(context, id, draft, answer);
  const exported = await readExport(zip);
  for (const [path, content] of filesOf(draft)) {
    const found = exported.get(path);
    ensure(found, `The export lacks ${path}.`, { actual: [...exported.keys()] });
    if (path.endsWith("/SKILL.md"))
      ensure(found.includes(SKILL_BODY.trim()), `The export has lost the body of ${path}.`);
    else if (!JSON_FILES.includes(path))
      ensure(found.equals(bytesOf(content)), `The export has changed the bytes of ${path}.`);
  }
  ensureNone(exportedJsonDeviations(exported, draft, answer));
  await describing(
    "the importer's own export.",
    context.trial.judge(await context.trial.send(zip), draft, answer),
  );
}

/** Read here, since an adapter's reply need not show headers, or anything of the package at all. */
function exportedJsonDeviations(exported: Map<string, Buffer>, draft: Draft, answer: Answer): Deviation[] {
  const [manifest, config] = JSON_FILES.map((path) =>
    parseJson(new TextDecoder().decode(exported.get(path))),
  );
  const servers = isJsonObject(config) && isJsonObject(config.mcpServers) ? config.mcpServers : {};
  const [name, declared] = Object.entries(servers)[0] ?? [];
  const expected = contentOf(draft);
  const { url, headers }: JsonObject = isJsonObject(declared) ? declared : {};
  const written = {
    ...expected,
    manifest,
    server: { ...expected.server, name, url, headers: headers ?? {} },
  };
  return contentDeviations(written, expected, answer).map((deviation) => ({
    ...deviation,
    message: deviation.message.replace(/^The (imported|reply's)/, "The exported"),
  }));
}

const fixedPackages = Object.entries(PACKAGES).map(([slug, step]) => {
  const id = `package.export.round-trip.${slug}`;
  return check({
    id,
    requirement: "package.export.round-trip",
    run: (context) => roundTrip(context, id, draftOf(step), imports()),
  });
});

const randomPackages = check({
  id: "package.export.round-trip.random",
  requirement: "package.export.round-trip",
  async run(context) {
    const random = validPackages.map((valid) => compose(valid, [], []));
    await context.forAll({ random, runs: 5 }, ({ steps: all, answer }) =>
      roundTrip(context, randomPackages.id, draftOf(...all), answer),
    );
  },
});

const skillBytes = check({
  id: "package.export.skill-bytes",
  requirement: "package.export.skill-bytes",
  async run(context) {
    const description = "Use for tides.";
    const text = `---\nlicense: MIT\ndescription: ${description}\nname: ${SKILL}\n---\n${SKILL_BODY}\n\n`;
    const zip = await exportOf(context, skillBytes.id, draftOf(skill({ text, description })), imports());
    const actual = (await readExport(zip)).get(SKILL_PATH)?.toString();
    ensure(actual === text, `The export has not kept ${SKILL_PATH} as it was.`, { expected: text, actual });
  },
});

export const exportChecks = [...fixedPackages, randomPackages, skillBytes];
