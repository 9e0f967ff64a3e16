import { imports } from "../../generators/packages/case.js";
import { CORPUS } from "../../generators/packages/corpus/index.js";
import { CLEAN, contentOf, draftOf } from "../../generators/packages/draft.js";
import { prerequisite, untested } from "../../runner/outcomes.js";
import { contentDeviations } from "./content.js";
import { ensureNone } from "./deviation.js";
import { findingDeviations } from "./findings.js";
import { check, describing } from "./trial.js";

/** The case that changes nothing is the control of all the others, so it is judged without one. */
const namedCases = CORPUS.map(({ id, requirement, description, steps, answer }) =>
  check({
    id,
    requirement,
    async run({ trial }) {
      if (steps.length > 0) return describing(description, trial.expect(id, draftOf(...steps), answer));
      ensureNone(findingDeviations(await trial.send(await trial.build(id, CLEAN)), answer));
    },
  }),
);

const cleanContent = ["manifest", "server", "skills", "files"].map((part) => {
  const id = `package.import.content.${part}`;
  return check({
    id,
    requirement: "package.import.content",
    async run({ trial }) {
      await trial.control();
      if (!trial.importer.showsPackage) untested('Needs an adapter with the feature "package".');
      const reply = await prerequisite("Importing the clean package", async () =>
        trial.send(await trial.build(id, CLEAN)),
      );
      const deviations = contentDeviations(reply.package, contentOf(CLEAN), imports());
      ensureNone(deviations.filter(({ key }) => key.startsWith(part) || key === "package"));
    },
  });
});

export const corpusChecks = [...namedCases, ...cleanContent];
