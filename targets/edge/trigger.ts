import { cannotJudge } from "../../runner/outcomes.js";
import type { TriggerInput } from "../../spec/generated/events.js";
import { runCommand } from "../../support/command.js";
import { messageOf } from "../../support/errors.js";
import type { JsonObject } from "../../support/json.js";
import { botIdOf } from "./account.js";
import type { Callback, Message } from "./callback.js";
import { newMark } from "./mark.js";
import type { Scope } from "./scope.js";
import { USUAL_EVENT } from "./subscriber.js";

const WITHOUT_BOT_EDGE = "bot_conformance";

export interface Event extends TriggerInput {
  /** What tells its deliveries from any other's. */
  mark: string;
  data: { bot_id: string; thread_id: string; channel: string } & JsonObject;
}

/** A message in this thread, with only the documented fields. */
export function newEvent({ settings }: Scope, thread: string, changes: Partial<Event["data"]> = {}): Event {
  // The mark is in a filter's field, which no host drops. A check that sets the channel emits one event.
  const mark = "channel" in changes ? thread : newMark();
  const data = {
    bot_id: settings.botEdge ? botIdOf(settings.botEdge) : WITHOUT_BOT_EDGE,
    thread_id: thread,
    channel: mark,
    from: "allternit-conformance",
    // Text that changes when it is encoded twice, or signed as anything but its bytes.
    text: `A test message, ${mark}: "é" / \\ 日本 😀`,
  };
  return { name: USUAL_EVENT, mark, data: { ...data, ...changes } };
}

/** Runs the operator's `--trigger`. */
export async function emit({ settings, signal, record }: Scope, { name, data }: TriggerInput): Promise<void> {
  const { trigger = "", env, timeoutMs } = settings;
  const input = `${JSON.stringify({ name, data })}\n`;
  record({ kind: "log", label: "Given to --trigger", text: input });
  await runCommand(trigger, { input, env, timeoutMs, signal }).catch((error) => {
    signal.throwIfAborted();
    cannotJudge(`The command of --trigger ${messageOf(error)}`);
  });
}

export function deliveriesOf({ mark }: Event, { messages }: Callback): Message[] {
  return messages.filter(({ body }) => body.includes(mark));
}
