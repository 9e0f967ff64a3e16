import type { CheckContext } from "../../runner/check.js";
import { unlessAborted } from "../../runner/deadline.js";
import { cannotJudge, NoAnswer } from "../../runner/outcomes.js";
import { ERROR } from "../../spec/protocol.js";
import type { Answer, Ending, Happening, Sender, Step, ViewSetup } from "./happenings.js";
import { logOf } from "./log.js";
import type { Stage } from "./stage.js";

export interface Call {
  call: number;
  expression: string;
}

type Context = Pick<CheckContext, "record" | "signal" | "settings">;

export const UNKNOWN_METHOD: Answer = { error: { code: ERROR.methodNotFound, message: "Method not found" } };

let lastView = 0;

/** A sandboxed frame with the shim inlined, whose host the check plays. */
export class ShimView {
  private readonly name = `view${++lastView}`;
  private readonly happenings: Happening[] = [];
  private lastCall = 0;

  private constructor(
    private readonly stage: Stage,
    private readonly context: Context,
  ) {}

  static async open(stage: Stage, context: Context, setup: ViewSetup): Promise<ShimView> {
    const view = new ShimView(stage, context);
    context.record({
      kind: "log",
      label: "What happened in the View",
      // Read when the check has failed.
      get text() {
        return logOf(view.happenings);
      },
    });
    await view.order({ open: setup });
    return view;
  }

  /** Whether `window.allternit` was there when the shim's script ended. */
  get isDefined(): boolean {
    return this.happenings.some((each) => each.kind === "loaded" && each.isDefined);
  }

  /** Every message that the View has sent to its parent. */
  get sent(): unknown[] {
    return this.happenings.flatMap((each) => (each.kind === "sent" ? [each.message] : []));
  }

  troubles(kind: "uncaught" | "blocked"): string[] {
    return this.happenings.flatMap((each) => (each.kind === kind ? each.text : []));
  }

  /** Runs an expression to its end. The host gives `answer` to any request that it makes. */
  async run(expression: string, answer?: Answer): Promise<Ending> {
    const run = { call: ++this.lastCall, expression };
    await this.order({ step: { answer, run, until: { call: run.call } } });
    return this.endingOf(run);
  }

  /** Runs an expression until it has made its requests, which the host leaves open. */
  async start(expression: string, requests = 1): Promise<Call> {
    const run = { call: ++this.lastCall, expression };
    await this.order({ step: { run, until: { call: run.call, orOpen: requests } } });
    return run;
  }

  /** Posts the host's messages, then waits for the end of a started call. A further request is refused. */
  async finish(started: Call, ...messages: unknown[]): Promise<Ending> {
    await this.order({
      step: { answer: UNKNOWN_METHOD, post: { from: "parent", messages }, until: { call: started.call } },
    });
    return this.endingOf(started);
  }

  /** Returns once the View has got the messages. */
  async post(from: Sender, ...messages: unknown[]): Promise<void> {
    const happened = await this.order({ step: { post: { from, messages } } });
    const arrived = happened.filter(({ kind }) => kind === "forged").length;
    if (from !== "parent" && arrived < messages.length)
      cannotJudge(`A message from a ${from} window did not reach the View.`);
  }

  private endingOf({ call, expression }: Call): Ending {
    for (const each of this.happenings) if (each.kind === "ended" && each.call === call) return each.ending;
    const seconds = this.context.settings.timeoutMs / 1000;
    throw new NoAnswer(`${expression.replace(/\(.+/s, "()")} was still pending after ${seconds} s.`);
  }

  private async order(order: { open: ViewSetup } | { step: Step }): Promise<Happening[]> {
    const happened = await unlessAborted(
      this.context.signal,
      this.stage.order({ view: this.name, ...order }),
    );
    this.happenings.push(...happened);
    return happened;
  }
}
