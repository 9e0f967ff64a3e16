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
        await cleanup();
      } catch (error) {
        errors.push(error);
      }
    }
    return errors;
  }
}
