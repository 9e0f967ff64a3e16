import pLimit from "p-limit";
import { cannotJudge } from "../../runner/outcomes.js";
import type { Stage } from "./stage.js";

const MOST_FREEZES = 2;

export type Perform = (work: (stage: Stage) => Promise<void>) => Promise<void>;

/** Work shares one stage. Once that freezes, each piece has a stage to itself, which shows whose fault it was. */
export function sharing(shared: Stage, openStage: () => Promise<Stage>): Perform {
  const oneAtATime = pLimit(1);
  let freezes = 0;

  const alone: Perform = async (work) => {
    if (freezes === MOST_FREEZES)
      cannotJudge(`Not run, since the shim stopped its page in ${freezes} other checks.`);
    const stage = await openStage();
    try {
      await work(stage);
    } finally {
      if (stage.isFrozen) freezes++;
      await stage.close();
    }
  };

  return async (work) => {
    try {
      await work(shared);
    } catch (error) {
      if (!shared.isFrozen) throw error;
      await oneAtATime(alone, work);
    }
  };
}
