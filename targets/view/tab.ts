import { stripVTControlCharacters } from "node:util";
import type { Browser, Frame, Page } from "playwright-core";
import { within } from "../../runner/deadline.js";
import { cannotJudge, Judgement, NoAnswer } from "../../runner/outcomes.js";
import type { Settings } from "../../runner/settings.js";
import type { Evidence } from "../../spec/generated/report.js";
import { messageOf } from "../../support/errors.js";
import { browserAsset } from "../../support/package-files.js";
import type { StorageState } from "./storage-state.js";
import { Wire } from "./wire.js";

const VIEWPORT = { width: 1024, height: 720 };
const LOOK_AGAIN_MS = { least: 20, most: 400 };
const LONGEST_SCREENSHOT_MS = 3000;

/** The page as a whole stopped working, whichever check was using it. */
export class PageLost extends NoAnswer {}

/** A page in a browser context of its own. Nothing that is asked of it can wait for ever. */
export class Tab {
  readonly wire = new Wire();
  /** `confirm()` and `prompt()` calls, all of which are cancelled. */
  nativeQuestions = 0;
  loads = 0;
  private lost?: Judgement;
  private readonly sleepers = new Set<() => void>();

  private constructor(
    readonly page: Page,
    readonly timeoutMs: number,
  ) {
    page.on("crash", () => this.lose(new PageLost("The tab of the host page crashed.")));
    page.on("close", () => this.lose(new Judgement("error", "The host page was closed.")));
    page.on("domcontentloaded", () => this.loads++);
    page.on("pageerror", (error) => this.wire.note(`The page threw: ${error.message}`));
    page.on("dialog", (dialog) => {
      if (["confirm", "prompt"].includes(dialog.type())) this.nativeQuestions++;
      this.wire.note(`The page called ${dialog.type()}(), which was closed.`);
      dialog.dismiss().catch(() => {});
    });
  }

  static async open(browser: Browser, settings: Settings, storageState?: StorageState): Promise<Tab> {
    const context = await browser.newContext({
      storageState,
      viewport: VIEWPORT,
      acceptDownloads: false,
      // Chromium cannot be given one more authority.
      ignoreHTTPSErrors: settings.ca !== undefined,
    });
    context.setDefaultTimeout(settings.timeoutMs);
    const tab = new Tab(await context.newPage(), settings.timeoutMs);
    await tab.page.exposeBinding("conformanceReport", ({ frame }, isFromParent: boolean, json: string) => {
      tab.wire.hear(frame, isFromParent, json);
      tab.wake();
    });
    await tab.page.addInitScript(browserAsset("agent.js"));
    return tab;
  }

  /** How long to wait for what a lawful host may never do. */
  get patienceMs(): number {
    return this.timeoutMs / 3;
  }

  /** How long a dialog that has appeared may take to fill. */
  get graceMs(): number {
    return this.timeoutMs / 10;
  }

  /** Those that have a document to run code in. */
  frames(): Frame[] {
    return this.page.frames().filter((frame) => frame.url() !== "");
  }

  /** Bounds a call into the page. `what` completes "The suite could not …". */
  async attempt<Value>(what: string, work: Promise<Value>): Promise<Value> {
    try {
      // Longer than Playwright's own limit, which has the more exact message where it applies.
      return await within(this.timeoutMs + this.patienceMs, work, () => {
        throw this.lose(new PageLost("The host page has stopped responding: a script in it does not end."));
      });
    } catch (error) {
      if (this.lost) throw this.lost;
      if (error instanceof Judgement) throw error;
      const [cause] = stripVTControlCharacters(messageOf(error)).split("\n");
      return cannotJudge(`The suite could not ${what}: ${cause}`);
    }
  }

  /** Asks each of these frames, but for those that go away meanwhile. */
  async askEach<Value>(frames: Frame[], ask: (frame: Frame) => Promise<Value>): Promise<Value[]> {
    const unlessGone = (frame: Frame): Promise<Value[]> =>
      ask(frame).then(
        (value) => [value],
        (error) =>
          /detached|destroyed|navigat|conformanceAgent/i.test(messageOf(error)) ? [] : Promise.reject(error),
      );
    return (await this.attempt("look at the page", Promise.all(frames.map(unlessGone)))).flat();
  }

  /** Looks again after each message, and less and less often between, until it finds something or the time is up. */
  async until<Value>(look: () => Value | Promise<Value>, ms = this.timeoutMs): Promise<Value | undefined> {
    const start = performance.now();
    for (;;) {
      const waited = performance.now() - start;
      const message = new Promise<void>((resolve) => this.sleepers.add(resolve));
      const found = await look();
      if (found) return found;
      if (this.lost) throw this.lost;
      if (waited >= ms) return undefined;
      const pause = Math.min(LOOK_AGAIN_MS.least + waited / 4, LOOK_AGAIN_MS.most, ms - waited);
      await within(pause, message, () => undefined);
    }
  }

  async evidence(): Promise<Evidence[]> {
    const log: Evidence = { kind: "log", label: "Messages (→ sent, ← received)", text: this.wire.log() };
    if (this.lost) return [log];
    const picture = await this.page.screenshot({ timeout: LONGEST_SCREENSHOT_MS }).catch(() => undefined);
    return picture
      ? [log, { kind: "screenshot", label: "The host page", base64: picture.toString("base64") }]
      : [log];
  }

  async close(): Promise<void> {
    // It fails only when the browser has gone already.
    await this.page
      .context()
      .close()
      .catch(() => {});
  }

  private lose(reason: Judgement): Judgement {
    this.lost ??= reason;
    this.wake();
    return this.lost;
  }

  private wake(): void {
    for (const resolve of this.sleepers) resolve();
    this.sleepers.clear();
  }
}
