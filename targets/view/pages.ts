import type { CheckContext } from "../../runner/check.js";
import { unlessAborted } from "../../runner/deadline.js";
import { Judgement, untested } from "../../runner/outcomes.js";
import { type Loaded, loadView } from "./load.js";
import { Unworkable } from "./prompt.js";
import type { Setup } from "./setup.js";
import { PageLost, Tab } from "./tab.js";
import type { View } from "./view.js";

const MOST_LOSSES_IN_A_ROW = 3;

export type Borrower = Pick<CheckContext, "signal" | "record">;
export type Use<Value> = (view: View) => Promise<Value>;

/** The open host pages of a run. Loading one costs as much as many checks, so a tidy one is used again. */
export class Pages {
  private readonly idle: View[] = [];
  private unused?: View;
  private readonly tabs = new Set<Tab>();
  private losses: Judgement[] = [];
  private hasRemovedView = false;

  constructor(private readonly setup: Setup) {}

  /** Loads the first page, and keeps it for the first check. */
  async start(borrower: Borrower): Promise<Loaded> {
    const loaded = await this.inTab(await this.newTab(), borrower, (tab) => loadView(tab, this.setup));
    this.unused = loaded.view;
    return loaded;
  }

  /** What goes wrong on a used page is tried again on a new one, so no check is blamed for another's traces. */
  async use<Value>(borrower: Borrower, use: Use<Value>): Promise<Value> {
    const used = this.idle.pop();
    if (used) {
      try {
        return await unlessAborted(borrower.signal, this.lend(used, use));
      } catch (error) {
        await this.discard(used.tab);
        if (borrower.signal.aborted || !mayBeTraces(error)) throw error;
      }
    }
    const { unused } = this;
    this.unused = undefined;
    const tab = unused?.tab ?? (await this.newTab());
    return this.inTab(tab, borrower, async () => this.lend(unused ?? (await this.load(tab)), use));
  }

  async close(): Promise<void> {
    await Promise.all([...this.tabs].map((tab) => this.discard(tab)));
  }

  private async lend<Value>(view: View, use: Use<Value>): Promise<Value> {
    const value = await use(view).finally(() => {
      this.hasRemovedView ||= view.frame.isDetached();
    });
    this.losses = [];
    if (await view.tidy().catch(() => false)) this.idle.push(view);
    else await this.discard(view.tab);
    return value;
  }

  private async load(tab: Tab): Promise<View> {
    try {
      return (await loadView(tab, this.setup)).view;
    } catch (error) {
      if (!(error instanceof Judgement)) throw error;
      if (this.hasRemovedView && !this.setup.subject.isProbe && tab.loads === 1) {
        untested("The View did not come back after its removal. Use a --host-page with a placeholder.");
      }
      // A page that will not load has broken no particular rule.
      const loss = new Judgement("error", error.message);
      this.losses.push(loss);
      throw loss;
    }
  }

  private async newTab(): Promise<Tab> {
    const loss = this.losses[MOST_LOSSES_IN_A_ROW - 1];
    if (loss)
      throw new Judgement(
        "error",
        `The suite gave up after losing ${MOST_LOSSES_IN_A_ROW} pages in a row. ${loss.message}`,
      );
    const tab = await Tab.open(this.setup.browser, this.setup.settings, this.setup.storageState);
    this.tabs.add(tab);
    return tab;
  }

  private async inTab<Value>(
    tab: Tab,
    { signal, record }: Borrower,
    work: (tab: Tab) => Promise<Value>,
  ): Promise<Value> {
    try {
      return await unlessAborted(signal, work(tab));
    } catch (error) {
      if (error instanceof PageLost) this.losses.push(error);
      if (!signal.aborted && isFinding(error)) for (const item of await tab.evidence()) record(item);
      await this.discard(tab);
      throw error;
    }
  }

  private async discard(tab: Tab): Promise<void> {
    this.tabs.delete(tab);
    await tab.close();
  }
}

function isFinding(error: unknown): boolean {
  return error instanceof Judgement && ["fail", "error"].includes(error.outcome);
}

function mayBeTraces(error: unknown): boolean {
  return isFinding(error) || error instanceof Unworkable;
}
