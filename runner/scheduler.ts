/** Named parts of a target. Many jobs may hold a name `shared`; one that holds it `exclusive` is alone. */
export interface Locks {
  exclusive?: readonly string[];
  shared?: readonly string[];
}

/** A queue of jobs with a limit of its own. */
export interface Lane {
  parallel?: number;
}

interface Job extends Locks {
  lane: Lane;
  start(): void;
}

export class Scheduler {
  private readonly waiting = new Set<Job>();
  private readonly running = new Set<Job>();

  constructor(private readonly concurrency: number) {}

  async run<Value>(lane: Lane, { exclusive, shared }: Locks, work: () => Promise<Value>): Promise<Value> {
    const job = await new Promise<Job>((resolve) => {
      const queued: Job = { lane, exclusive, shared, start: () => resolve(queued) };
      this.waiting.add(queued);
      this.startWhatFits();
    });
    try {
      return await work();
    } finally {
      this.running.delete(job);
      this.startWhatFits();
    }
  }

  private startWhatFits(): void {
    for (let job = this.next(); job; job = this.next()) {
      this.waiting.delete(job);
      this.running.add(job);
      job.start();
    }
  }

  /** The least busy lane goes first, so that a slow class overlaps the others. */
  private next(): Job | undefined {
    if (this.running.size >= this.concurrency) return undefined;
    const running = [...this.running];
    let best: { job: Job; load: number } | undefined;
    for (const job of this.waiting) {
      const load = running.filter(({ lane }) => lane === job.lane).length;
      const isBetter = load < Math.min(job.lane.parallel ?? Infinity, best?.load ?? Infinity);
      if (isBetter && !running.some((other) => excludes(job, other) || excludes(other, job))) {
        best = { job, load };
      }
    }
    return best?.job;
  }
}

function excludes({ exclusive = [] }: Locks, other: Locks): boolean {
  return exclusive.some((name) => other.exclusive?.includes(name) || other.shared?.includes(name));
}
