import { keep } from "../../runner/evidence.js";
import type { Evidence } from "../../spec/generated/report.js";
import type { Caller } from "../http/client.js";

/** Exchanges that many checks read, made once. Each reader is given their evidence, and their failure. */
export class Memo {
  private readonly entries = new Map<string, { value: Promise<unknown>; evidence: Evidence[] }>();

  /** The signal is the run's, since the work outlives the check that asked first. */
  constructor(private readonly signal: AbortSignal) {}

  async get<Value>(key: string, reader: Caller, work: (caller: Caller) => Promise<Value>): Promise<Value> {
    let entry = this.entries.get(key);
    if (!entry) {
      const evidence: Evidence[] = [];
      entry = { evidence, value: work({ signal: this.signal, record: (item) => keep(evidence, item) }) };
      this.entries.set(key, entry);
    }
    try {
      return (await entry.value) as Value;
    } finally {
      for (const item of entry.evidence) reader.record(item);
    }
  }
}
