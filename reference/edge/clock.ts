export interface Clock {
  now(): number;
  /** Runs `work` later, without keeping the process alive for it. */
  after(ms: number, work: () => Promise<void>): void;
}

export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  after: (ms, work) => void setTimeout(work, ms).unref(),
};
