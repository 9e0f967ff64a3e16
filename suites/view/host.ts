import { checksWith } from "../../runner/check.js";
import { cannotJudge, fail, inapplicable, Judgement, prerequisite } from "../../runner/outcomes.js";
import { Advertisement } from "../../spec/generated/view.js";
import { METHOD, type MethodName } from "../../spec/view.js";
import { describeReply, isSuccess } from "../../targets/view/call.js";
import type { Handshake } from "../../targets/view/load.js";
import type { Borrower, Pages, Use } from "../../targets/view/pages.js";
import { Prompt, Unworkable } from "../../targets/view/prompt.js";
import type { Setup } from "../../targets/view/setup.js";
import { advertisedIn } from "./advertisement.js";
import { CONFIRMING, type Confirming, type Plain, request } from "./requests.js";

/** How the host takes a plain, valid request. */
type Control = "prompts" | "answers" | Unworkable;

/** What all checks of a run share. */
export interface Shared {
  setup: Setup;
  pages: Pages;
  handshake: Handshake;
  controls: Map<Plain, Promise<Control>>;
}

export const check = checksWith<{ host: Host }>();

/** The host under test, as one check has it. */
export class Host {
  readonly setup: Setup;
  readonly handshake: Handshake;

  constructor(
    private readonly shared: Shared,
    private readonly borrower: Borrower,
  ) {
    this.setup = shared.setup;
    this.handshake = shared.handshake;
  }

  /** Lends a View with no prompt open. A prompt that `use` leaves open is declined. */
  inView<Value>(use: Use<Value>): Promise<Value> {
    this.initializeResult();
    return this.shared.pages.use(this.borrower, use);
  }

  initializeResult(): unknown {
    const { reply } = this.handshake;
    if (!reply) return cannotJudge("The host never answered ui/initialize.");
    return isSuccess(reply)
      ? reply.result
      : cannotJudge(`The host answered ui/initialize with ${describeReply(reply)}.`);
  }

  /** From whichever place has a sound one. */
  advertisement(): Advertisement {
    const places = Object.values(advertisedIn(this.initializeResult()));
    return places.find(Advertisement.is) ?? cannotJudge("The host has no valid x-allternit advertisement.");
  }

  advertises(name: MethodName): boolean {
    return this.advertisement().methods.includes(METHOD[name]);
  }

  ensureAdvertised(name: MethodName): void {
    if (!this.advertises(name)) inapplicable(`The host does not advertise ${METHOD[name]}.`);
  }

  /** The positive control of every refusal: a valid request gets a prompt or a result. It is made once a run. */
  async control(name: Plain): Promise<Control> {
    this.ensureAdvertised(name);
    const control =
      this.shared.controls.get(name) ?? prerequisite(`A valid ${METHOD[name]}`, () => this.tryPlain(name));
    this.shared.controls.set(name, control);
    return control;
  }

  async ensureAsks(name: Confirming): Promise<void> {
    const control = await this.control(name);
    if (control instanceof Unworkable) throw control;
    if (control === "answers") cannotJudge(`${METHOD[name]} opens no prompt.`);
  }

  /** The methods whose prompts can be checked, of which there is at least one. */
  async asking<Name extends Confirming = Confirming>(
    among = CONFIRMING as readonly Confirming[] as readonly Name[],
  ): Promise<[Name, ...Name[]]> {
    const usable: Name[] = [];
    const obstacles: Judgement[] = [];
    for (const name of among) {
      try {
        await this.ensureAsks(name);
        usable.push(name);
      } catch (error) {
        if (!(error instanceof Judgement)) throw error;
        obstacles.push(error);
      }
    }
    const [first, ...others] = usable;
    if (first) return [first, ...others];
    throw obstacles.find(({ outcome }) => outcome !== "inapplicable") ?? obstacles[0];
  }

  private async tryPlain(name: Plain): Promise<Control> {
    try {
      return await this.inView(async (view) => {
        const reaction = await view.react(request(name));
        if (reaction instanceof Prompt) return "prompts";
        return isSuccess(reaction) ? "answers" : fail(`The host answered with ${describeReply(reaction)}.`);
      });
    } catch (error) {
      if (error instanceof Unworkable) return error;
      throw error;
    }
  }
}
