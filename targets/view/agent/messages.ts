import { APPS } from "../../../spec/view.js";
import { ID_PREFIX, PROBE_ELEMENT_ID } from "./names.js";

const LONGEST_REPORT = 200_000;

/** The id of the first `ui/initialize` from each window. */
const greetings = new Map<unknown, string | number>();
const heardIds = new Set<unknown>();
let isProxy = false;

export interface FrameFacts {
  isProxy: boolean;
  isProbe: boolean;
  /** It could be a View that has not said so. */
  isSandboxedDocument: boolean;
}

export function overhear(): void {
  const listen = (): void => addEventListener("message", hear, true);
  listen();
  // `document.open()` drops every listener, and some hosts write the View that way.
  new MutationObserver(listen).observe(document, { childList: true });
}

function hear(event: MessageEvent): void {
  const { data, source } = event;
  if (typeof data !== "object" || data === null || source === window) return;
  const isFromParent = source === parent;
  if (data.method === APPS.initialize && !isFromParent && !greetings.has(source))
    greetings.set(source, data.id);
  isProxy ||= data.method === APPS.resourceReady || greetings.size > 0;
  const isOurs = String(data.id).startsWith(ID_PREFIX);
  if (isOurs) heardIds.add(data.id);
  if (isProxy || window === top) return;

  const json = JSON.stringify("method" in data ? { method: data.method, id: data.id } : data);
  conformanceReport(isFromParent, json.length > LONGEST_REPORT ? JSON.stringify({ id: data.id }) : json);
  // A View that is not ours should not be puzzled by answers to what it never asked.
  if (isOurs) event.stopImmediatePropagation();
}

export function describeFrame(): FrameFacts {
  return {
    isProxy,
    isProbe: document.getElementById(PROBE_ELEMENT_ID) !== null,
    isSandboxedDocument: origin === "null" && frames.length === 0 && Boolean(document.body?.hasChildNodes()),
  };
}

export function greetingOf(frame: Node): string | number | undefined {
  return greetings.get((frame as HTMLIFrameElement).contentWindow);
}

export function hasHeard(id: string): boolean {
  return heardIds.has(id);
}

/** To the parent, or else to every window of the page, in one turn of the event loop. */
export function post(json: string, to: "parent" | "all"): void {
  const within = (root: Window): Window[] => [
    root,
    ...Array.from({ length: root.length }, (_, index) => within(root[index] as Window)).flat(),
  ];
  const targets = to === "parent" ? [parent] : within(top ?? parent).filter((each) => each !== window);
  for (const message of JSON.parse(json)) for (const target of targets) target.postMessage(message, "*");
}
