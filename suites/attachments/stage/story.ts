// Checks that attach a server run one at a time. Those that can judge the same exchanges share a story.
import type { CheckContext } from "../../../runner/check.js";
import { keep } from "../../../runner/evidence.js";
import type { Evidence } from "../../../spec/generated/report.js";
import type { JsonObject } from "../../../support/json.js";

/** Taken in the order written, each whether or not those before it succeeded. */
export type Steps<Outcomes> = { [Name in keyof Outcomes]: () => Promise<Outcomes[Name]> };

/**
 * Gives a story's steps, all taken once for the whole run. Calling one gives what it gave, or throws what it
 * threw, and makes its exchanges the check's evidence.
 */
export type Play<Stage> = <Outcomes>(story: (stage: Stage) => Steps<Outcomes>) => Promise<Steps<Outcomes>>;

interface Taken {
  name: string;
  outcome: Promise<unknown>;
  evidence: Evidence[];
}

/** The first check to ask for a story takes its steps, and cleans up after them. */
export function storyteller<Stage>(
  setStage: (context: CheckContext) => Stage,
): (context: CheckContext) => Play<Stage> {
  const told = new Map<unknown, Promise<Taken[]>>();

  async function takeSteps(
    story: (stage: Stage) => Steps<JsonObject>,
    context: CheckContext,
  ): Promise<Taken[]> {
    const taken: Taken[] = [];
    let evidence: Evidence[] = [];
    const steps = story(setStage({ ...context, record: (item) => keep(evidence, item) }));
    for (const [name, step] of Object.entries(steps)) {
      const outcome = step();
      await Promise.allSettled([outcome]);
      taken.push({ name, outcome, evidence });
      evidence = [];
    }
    return taken;
  }

  return (context) =>
    async <Outcomes>(story: (stage: Stage) => Steps<Outcomes>) => {
      const taken = told.get(story) ?? takeSteps(story, context);
      told.set(story, taken);
      const recall = ({ outcome, evidence }: Taken): Promise<unknown> => {
        for (const item of evidence) context.record(item);
        return outcome;
      };
      return Object.fromEntries(
        (await taken).map((step) => [step.name, () => recall(step)]),
      ) as Steps<Outcomes>;
    };
}
