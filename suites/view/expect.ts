import { ensure, fail } from "../../runner/outcomes.js";
import { ERROR } from "../../spec/protocol.js";
import type { Shape } from "../../spec/shape.js";
import { describeReply, errorOf, isSuccess, type Reply, type Request } from "../../targets/view/call.js";
import { Prompt } from "../../targets/view/prompt.js";
import type { View } from "../../targets/view/view.js";

const LONGEST_SHOWN = 60;

/** A request that is to be refused, and what is wrong with it. */
export interface Probe extends Request {
  /** Completes "The request …", such as "has no title". */
  flaw: string;
}

export interface Refusal {
  expected: string;
  isRight(reply: Reply): boolean;
  /** An answer that another request in flight may have caused. */
  isDoubtful?(reply: Reply): boolean;
}

export function withCode(code: number): Refusal {
  return { expected: `error ${code}, and no prompt`, isRight: (reply) => errorOf(reply).code === code };
}

/** Sends them all at once, and one by one only if that went wrong, to name the culprit. */
export async function expectRefused(
  view: View,
  probes: Probe[],
  refusal = withCode(ERROR.invalidParams),
): Promise<void> {
  const calls = await view.sendAll(probes);
  let isSound = true;
  for (const call of calls) {
    const reaction = await view.reactionTo(call);
    if (reaction instanceof Prompt) {
      const [first = call] = calls.filter((each) => !view.replyTo(each));
      const { flaw } = probes[calls.indexOf(first)] as Probe;
      fail(`${first.method} opened a prompt for a request that ${flaw}.`, { expected: refusal.expected });
    }
    isSound &&= refusal.isRight(reaction) && !refusal.isDoubtful?.(reaction);
  }
  for (const probe of isSound ? [] : probes) await expectRefusedAlone(view, probe, refusal);
  await view.settle();
  const [prompt] = await view.prompts();
  ensure(!prompt, `The host refused ${probes[0]?.method}, yet opened a prompt: “${prompt?.text.trim()}”`);
}

async function expectRefusedAlone(view: View, probe: Probe, { expected, isRight }: Refusal): Promise<void> {
  const reaction = await view.react(probe);
  const subject = `a request that ${probe.flaw}`;
  if (reaction instanceof Prompt) fail(`${probe.method} opened a prompt for ${subject}.`, { expected });
  ensure(isRight(reaction), `${probe.method} answered ${subject} with ${describeReply(reaction)}.`, {
    expected,
    actual: reaction,
  });
}

export function expectCode(reply: Reply, code: number, subject: string): void {
  ensure(errorOf(reply).code === code, `${subject} was answered with ${describeReply(reply)}.`, {
    expected: `error ${code}`,
    actual: reply,
  });
}

export function expectResult<Value>(reply: Reply, shape: Shape<Value>, subject: string): Value {
  ensure(isSuccess(reply), `${subject} was answered with ${describeReply(reply)}.`, {
    expected: "a result",
    actual: reply,
  });
  const { result } = reply;
  ensure(shape.is(result), `${subject} has a wrong result: ${shape.problem(result, "result")}.`, {
    actual: result,
  });
  return result;
}

export function show(value: unknown): string {
  const json = JSON.stringify(value);
  return json.length > LONGEST_SHOWN ? `${json.slice(0, LONGEST_SHOWN)}…` : json;
}

/** Line breaks and indentation are the host's own. */
export function contains(text: string, part: unknown): boolean {
  return withoutSpace(text).includes(withoutSpace(String(part)));
}

export function withoutSpace(text: string): string {
  return text.replace(/\s/g, "");
}
