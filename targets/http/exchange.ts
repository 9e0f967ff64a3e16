import type { EventSourceMessage } from "eventsource-parser";
import pLimit from "p-limit";
import type { Dispatcher } from "undici";
import { type HttpReply, MIB, ReplyReader } from "./reply.js";

const LARGE_REPLY_BYTES = MIB;
// Past that size, replies are read one at a time, so that memory does not grow with concurrency.
const largeReplyTurn = pLimit(1);
// A stream that ends by itself this soon after its last event leaves its connection fit for reuse.
const STREAM_GRACE_MS = 100;

export interface WireRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string | Uint8Array;
  /** Ends an event stream once this returns true. */
  isLastEvent?(event: EventSourceMessage): boolean;
  /** Closes an event stream unread. */
  skipsStream?: boolean;
}

export class ExchangeTimeout extends Error {
  constructor(readonly wasSent: boolean) {
    super();
  }
}

/** One request and its whole reply: no redirect, retry or decompression, and no header of its own. */
export async function exchange(
  dispatcher: Dispatcher,
  request: WireRequest,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<HttpReply> {
  const { origin, pathname, search } = new URL(request.url);
  const { method, headers, body } = request;
  const handler = new Exchange(request, timeoutMs, signal);
  dispatcher.dispatch({ origin, path: pathname + search, method, headers, body }, handler);
  return handler.reply;
}

class Exchange implements Dispatcher.DispatchHandler {
  readonly reply: Promise<HttpReply>;
  private settle?: (read: () => HttpReply) => void;
  private controller?: Dispatcher.DispatchController;
  private reader?: ReplyReader;
  private clock?: NodeJS.Timeout;

  constructor(
    private readonly request: WireRequest,
    private readonly timeoutMs: number,
    signal?: AbortSignal,
  ) {
    signal?.throwIfAborted();
    const onAbort = (): void => this.stop(signal?.reason);
    signal?.addEventListener("abort", onAbort);
    const ended = new Promise<() => HttpReply>((resolve) => {
      this.settle = (read) => {
        this.settle = this.reader = undefined;
        clearTimeout(this.clock);
        signal?.removeEventListener("abort", onAbort);
        resolve(read);
      };
    });
    this.reply = ended.then((read) => read());
    this.startClock();
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.controller = controller;
    if (!this.settle) this.hangUp();
  }

  onResponseStart(
    _controller: unknown,
    status: number,
    headers: Record<string, string | string[] | undefined>,
  ): void {
    if (status < 200) return;
    this.reader = new ReplyReader(status, headers, this.request.isLastEvent);
    if (this.reader.isStream && this.request.skipsStream) this.leaveStream();
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    const { reader } = this;
    if (!reader) return;
    const wasSmall = reader.size <= LARGE_REPLY_BYTES;
    try {
      reader.add(chunk);
    } catch (error) {
      this.stop(error);
      return;
    }
    if (reader.hasLastEvent) this.leaveStream();
    else if (wasSmall && reader.size > LARGE_REPLY_BYTES) this.waitForTurn(controller);
  }

  onResponseEnd(): void {
    this.controller = undefined;
    this.finish();
  }

  onResponseError(_controller: unknown, error: unknown): void {
    this.controller = undefined;
    this.stop(error);
  }

  private startClock(): void {
    this.clock = setTimeout(
      () => this.stop(new ExchangeTimeout(this.controller !== undefined)),
      this.timeoutMs,
    );
  }

  /** The wait is ours, so it does not count against the target. */
  private waitForTurn(controller: Dispatcher.DispatchController): void {
    controller.pause();
    clearTimeout(this.clock);
    void largeReplyTurn(async () => {
      if (!this.settle) return;
      this.startClock();
      controller.resume();
      await this.reply.catch(() => {});
    });
  }

  private finish(): void {
    const { reader } = this;
    if (reader) this.settle?.(() => reader.reply());
  }

  private leaveStream(): void {
    this.finish();
    setTimeout(() => this.hangUp(), STREAM_GRACE_MS).unref();
  }

  private stop(reason: unknown): void {
    this.settle?.(() => {
      throw reason;
    });
    this.hangUp();
  }

  private hangUp(): void {
    this.controller?.abort(new Error("The suite hung up."));
  }
}
