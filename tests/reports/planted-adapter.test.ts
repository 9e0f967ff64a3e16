import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { scratchFolder } from "../support/cli.js";
import { expectCleanOutputs, poisonFor } from "./planted-run.js";

const env = { ALLTERNIT_IMPORTER_TOKEN: "Zx81Qm4Lp0Vt7Rk2Nb5Hs9Jd3Wf6Yc1A" };

const FULL_REPLY = `{
  imported: true,
  findings: [{ severity: "warning", code: poison, message: poison }],
  package: {
    manifest: { name: poison, [poison]: poison },
    server: { name: poison, type: "streamable-http", url: poison, headers: { [poison]: poison } },
    skills: [{ name: poison, description: poison }],
    files: [poison],
  },
}`;

/** What the adapter does with each request after the greeting. */
const ANSWERS = {
  "every string of its replies, and its exports": `to ? (writeFileSync(to, poison), say({ id })) : say({ id, ...${FULL_REPLY} })`,
  "a failed export": `say(to ? { id, error: poison } : { id, ...${FULL_REPLY} })`,
  "lines that are not JSON": "console.log(poison)",
  "its last words": "process.exit(1)",
};

test.for(Object.keys(ANSWERS))("an adapter's poison in %s is inert or absent", async (name) => {
  const script = join(scratchFolder(), "adapter.mjs");
  writeFileSync(
    script,
    `import { writeFileSync } from "node:fs";
    import { createInterface } from "node:readline";
    const poison = ${JSON.stringify(poisonFor(env))};
    const say = (reply) => console.log(JSON.stringify(reply));
    console.error(poison);
    for await (const line of createInterface(process.stdin)) {
      const { op, id, to } = JSON.parse(line);
      if (op === "hello") say({ protocol: 1, name: poison, version: poison, features: ["package", "export"] });
      else ${ANSWERS[name]};
    }`,
  );
  const options = {
    importer: `"${process.execPath}" "${script}"`,
    only: ["package.import", "package.export.round-trip.clean"],
    timeout: 5,
  };
  await expectCleanOutputs({ options, env }, ["package"]);
});
