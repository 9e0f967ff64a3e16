import { within } from "./deadline.js";
import { cannotJudge } from "./outcomes.js";

// Long enough for a removal that first waits out a rate limit.
const LONGEST_CLEANUP_MS = 120_000;

export type Cleanup = () => unknown;

export class Cleanups {
  private readonly pending: Cleanup[] = [];

  readonly defer = (cleanup: Cleanup): void => {
    this.pending.push(cleanup);
  };

  /** Runs every clean-up, last first, and gives the errors of those that failed. */
  async run(): Promise<unknown[]> {
    const errors: unknown[] = [];
    for (let cleanup = this.pending.pop(); cleanup; cleanup = this.pending.pop()) {
      try {
        await within(LONGEST_CLEANUP_MS, Promise.resolve(cleanup()), () =>
          cannotJudge(`It did not finish within ${LONGEST_CLEANUP_MS / 1000} s.`),
        );
      } catch (error) {
        errors.push(error);
      }
    }
    return errors;
  }
}
