// Runs in the browser: the host of one View. It answers at once, so that no shim's own timer runs out.
import { forgingInView, forgingPage } from "./forging.js";
import { type Answer, asJson, type Happening, PROBE, type Sender, type Step } from "./happenings.js";

const MOST_HAPPENINGS_A_STEP = 200;

function sandboxedFrame(html: string, name = ""): HTMLIFrameElement {
  const frame = Object.assign(document.createElement("iframe"), { name, srcdoc: html, hidden: true });
  frame.sandbox.add("allow-scripts");
  return document.body.appendChild(frame);
}

export class ScriptedParent {
  private readonly view: Window;
  private readonly ended = new Set<number>();
  private readonly untold: Happening[] = [];
  private answer: Answer | undefined;
  private leftOpen = 0;
  private isCaughtUp = false;
  private onChange = (): void => {};

  constructor(
    private readonly name: string,
    html: string,
    private readonly answers: Record<string, Answer>,
    private readonly timeoutMs: number,
  ) {
    this.view = sandboxedFrame(html, name).contentWindow as Window;
    addEventListener("message", (event) => {
      if (event.source !== this.view) return;
      this.receive(event.data);
      this.onChange();
    });
  }

  async load(): Promise<Happening[]> {
    await this.until(() => this.count("loaded") > 0);
    return this.catchUp();
  }

  async take({ answer, run, post, until }: Step): Promise<Happening[]> {
    this.answer = answer;
    this.leftOpen = 0;
    if (run) {
      this.note({ kind: "ran", ...run });
      this.command(run);
    }
    if (post) await this.postFrom(post.from, post.messages);
    if (until)
      await this.until(() => this.ended.has(until.call) || this.leftOpen >= (until.orOpen ?? Infinity));
    return this.catchUp();
  }

  private receive(data: { [PROBE]?: Happening | "caught up"; id?: unknown; method?: string } | null): void {
    const told = data?.[PROBE];
    if (told === "caught up") {
      this.isCaughtUp = true;
    } else if (told) {
      if (told.kind === "ended") this.ended.add(told.call);
      this.note(told);
    } else {
      this.note({ kind: "sent", message: asJson(data) });
      if (data?.id !== undefined && data.method) this.respond(data.id, data.method);
    }
  }

  private respond(id: unknown, method: string): void {
    const answer = this.answers[method] ?? this.answer;
    if (answer) this.post({ jsonrpc: "2.0", id, ...answer });
    else this.leftOpen++;
  }

  private async postFrom(sender: Sender, messages: unknown[]): Promise<void> {
    if (sender === "parent") return messages.forEach(this.post);
    if (sender === "sibling") sandboxedFrame(forgingPage(`parent["${this.name}"]`, messages));
    else this.command({ call: -1, expression: forgingInView(sender, messages) });
    await this.until(() => this.count("forged") >= messages.length);
  }

  /** Messages keep their order, so the probe's answer comes after all that the shim has done with earlier ones. */
  private async catchUp(): Promise<Happening[]> {
    this.isCaughtUp = false;
    this.command("catch up");
    while (!this.isCaughtUp) await this.until(() => this.isCaughtUp);
    return this.untold.splice(0);
  }

  /** Ends without an error when the time is up: the suite sees for itself what has not happened. */
  private until(isMet: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.timeoutMs);
      this.onChange = () => {
        if (!isMet()) return;
        clearTimeout(timer);
        resolve();
      };
      this.onChange();
    });
  }

  private readonly post = (message: unknown): void => {
    this.note({ kind: "posted", message });
    this.view.postMessage(message, "*");
  };

  private command(command: Step["run"] | "catch up"): void {
    this.view.postMessage({ [PROBE]: command }, "*");
  }

  private note(happening: Happening): void {
    const isNeeded = happening.kind === "ended" || happening.kind === "loaded";
    if (isNeeded || this.untold.length < MOST_HAPPENINGS_A_STEP) this.untold.push(happening);
  }

  private count(kind: Happening["kind"]): number {
    return this.untold.filter((happening) => happening.kind === kind).length;
  }
}
