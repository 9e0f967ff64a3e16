import { isUtf8 } from "node:buffer";
import { addAbortSignal, type Readable } from "node:stream";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import pLimit from "p-limit";
import type { Dispatcher } from "undici";
import { nestsDeeperThan, parseJson } from "../../support/json.js";

const MIB = 1024 * 1024;
export const REPLY_LIMITS = { bytes: 32 * MIB, nesting: 200 } as const;
const LARGE_REPLY_BYTES = MIB;
// Past that size, replies are read one at a time, so that memory does not grow with concurrency.
const largeReplyTurn = pLimit(1);

export interface WireRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string | Uint8Array;
  /** Ends an event stream once this returns true. */
  isLastEvent?(event: EventSourceMessage): boolean;
  /** Ends an event stream after this long, for one that may lawfully stay open. */
  listensMs?: number;
}

export interface HttpReply {
  status: number;
  /** By lower-case name. */
  headers: Record<string, string>;
  /** The content type in lower case, without parameters. */
  mediaType: string;
  text: string;
  isUtf8: boolean;
  /** `undefined` when the body is not JSON. */
  json: unknown;
  events: EventSourceMessage[];
}

export class ExchangeTimeout extends Error {}
export class ReplyPastLimit extends Error {}

/** One request and its whole reply: no redirect, retry or decompression, and no header of its own. */
export async function exchange(
  dispatcher: Dispatcher,
  request: WireRequest,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<HttpReply> {
  signal?.throwIfAborted();
  const stop = new AbortController();
  const onAbort = (): void => stop.abort(signal?.reason);
  const startClock = (): NodeJS.Timeout => setTimeout(() => stop.abort(new ExchangeTimeout()), timeoutMs);
  let clock = startClock();
  let endTurn = (): void => {};
  const takeTurn = async (): Promise<void> => {
    clearTimeout(clock);
    endTurn = await new Promise((started) => largeReplyTurn(() => new Promise<void>((end) => started(end))));
    clock = startClock();
  };
  signal?.addEventListener("abort", onAbort);
  try {
    const { origin, pathname, search } = new URL(request.url);
    const { method, headers, body } = request;
    const sent = { origin, path: pathname + search, method, headers, body, signal: stop.signal };
    return await readReply(await dispatcher.request(sent), request, takeTurn);
  } catch (error) {
    throw stop.signal.aborted ? stop.signal.reason : error;
  } finally {
    clearTimeout(clock);
    signal?.removeEventListener("abort", onAbort);
    endTurn();
  }
}

async function readReply(
  response: Dispatcher.ResponseData,
  { isLastEvent, listensMs }: WireRequest,
  takeTurn: () => Promise<void>,
): Promise<HttpReply> {
  const headers = Object.fromEntries(
    Object.entries(response.headers).map(([name, value]) => [name, [value].flat().join(", ")]),
  );
  const mediaType = (headers["content-type"] ?? "").replace(/;.*/, "").trim().toLowerCase();
  const isStream = mediaType === "text/event-stream";
  const events: EventSourceMessage[] = [];
  let isOver = false;
  const parser = createParser({
    onEvent(event) {
      // Only the latest matter, and an endless stream must not fill memory with the rest.
      if (events.push(event) > 100) events.shift();
      isOver ||= isLastEvent?.(event) === true;
    },
  });
  const decoder = new TextDecoder();
  const chunks: Buffer[] = [];
  let size = 0;

  const body = isStream && listensMs !== undefined ? firstMoments(response.body, listensMs) : response.body;
  for await (const chunk of body) {
    if (size <= LARGE_REPLY_BYTES && size + chunk.length > LARGE_REPLY_BYTES) await takeTurn();
    size += chunk.length;
    if (size > REPLY_LIMITS.bytes) throw new ReplyPastLimit(`is longer than ${REPLY_LIMITS.bytes / MIB} MiB`);
    chunks.push(chunk);
    if (isStream) parser.feed(decoder.decode(chunk, { stream: true }));
    if (isOver) break;
  }

  const bytes = Buffer.concat(chunks);
  const text = new TextDecoder().decode(bytes);
  const json = isStream ? undefined : parseReplyJson(text);
  return {
    status: response.statusCode,
    headers,
    mediaType,
    text,
    isUtf8: isStream || isUtf8(bytes),
    json,
    events,
  };
}

async function* firstMoments(stream: Readable, ms: number): AsyncIterable<Buffer> {
  const timeUp = AbortSignal.timeout(ms);
  try {
    yield* addAbortSignal(timeUp, stream);
  } catch (error) {
    if (!timeUp.aborted) throw error;
  }
}

/** For any JSON from a target, which later code walks recursively. */
export function parseReplyJson(text: string): unknown {
  const json = parseJson(text);
  if (nestsDeeperThan(REPLY_LIMITS.nesting, json)) {
    throw new ReplyPastLimit(`is nested more than ${REPLY_LIMITS.nesting} deep`);
  }
  return json;
}
