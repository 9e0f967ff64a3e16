import type { Evidence } from "../spec/generated/report.js";
import type { Secrets } from "./secrets.js";

export const EVIDENCE_LIMITS = { items: 8, textCharacters: 8_000, messageCharacters: 1_000 } as const;

/** Keeps the latest items, which are those nearest to a failure. */
export function keep(evidence: Evidence[], item: Evidence): void {
  if (evidence.push(item) > EVIDENCE_LIMITS.items) evidence.shift();
}

/** Masks before it cuts, since half a secret would no longer be recognised. */
export function publishable(text: string, secrets: Secrets, limit: number): string {
  const masked = secrets.mask(text);
  if (masked.length <= limit) return masked;
  // Copied, since a slice would keep the whole reply in memory.
  const start = Buffer.from(masked.slice(0, limit)).toString();
  return `${start}… (${masked.length - limit} more characters)`;
}

export function publishableEvidence(item: Evidence, secrets: Secrets): Evidence {
  const clean = (text: string): string => publishable(text, secrets, EVIDENCE_LIMITS.textCharacters);
  const cleanMessage = <Message extends HttpMessage>(message: Message): Message => ({
    ...message,
    headers: Object.fromEntries(Object.entries(message.headers).map((header) => header.map(clean))),
    body: message.body && clean(message.body),
  });
  switch (item.kind) {
    case "http":
      return {
        ...item,
        request: { ...cleanMessage(item.request), url: clean(item.request.url) },
        response: item.response && cleanMessage(item.response),
        failure: item.failure && clean(item.failure),
      };
    case "input":
    case "log":
      return { ...item, label: clean(item.label), text: clean(item.text) };
    default:
      return item;
  }
}

interface HttpMessage {
  headers: Record<string, string>;
  body?: string;
}
