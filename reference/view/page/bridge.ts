import { RpcRequest } from "../../../spec/generated/json-rpc.js";
import { ERROR } from "../../../spec/protocol.js";
import { messageOf } from "../../../support/errors.js";
import { isJsonObject, type JsonObject } from "../../../support/json.js";
import { RpcFailure } from "../../mcp/failure.js";

export const SANDBOX_ORIGIN = document.documentElement.dataset.sandbox ?? "";

export interface Peer {
  serve(method: string, params: JsonObject): Promise<unknown>;
  hear(method: string, params: JsonObject): void;
}

/** JSON-RPC with one sandbox frame. */
export class Bridge {
  private readonly awaited = new Map<unknown, () => void>();
  private readonly listener = (event: MessageEvent): void => {
    if (this.isFromSandbox(event)) this.receive(event.data);
  };

  /** It listens before the frame is on the page, so that the View's first message is not lost. */
  constructor(
    private readonly frame: HTMLIFrameElement,
    private readonly peer: Peer,
  ) {
    addEventListener("message", this.listener);
  }

  notify(method: string, params: unknown): void {
    this.post({ method, params });
  }

  /** Resolves when the View has answered, or has had its time. */
  request(method: string, timeoutMs: number): Promise<void> {
    return new Promise((resolve) => {
      const id = `host-${this.awaited.size}`;
      this.awaited.set(id, resolve);
      setTimeout(resolve, timeoutMs);
      this.post({ id, method, params: {} });
    });
  }

  close(): void {
    removeEventListener("message", this.listener);
  }

  private isFromSandbox({ source, origin }: MessageEvent): boolean {
    return source === this.frame.contentWindow && origin === SANDBOX_ORIGIN;
  }

  private receive(message: unknown): void {
    if (!isJsonObject(message)) return;
    if (!("method" in message)) this.awaited.get(message.id)?.();
    else if ("id" in message) void this.answer(message);
    else if (RpcRequest.is(message)) this.peer.hear(message.method, message.params ?? {});
  }

  private async answer(request: JsonObject): Promise<void> {
    const { id } = request;
    try {
      if (!RpcRequest.is(request)) throw new RpcFailure(ERROR.invalidRequest, "Invalid request");
      this.post({ id, result: await this.peer.serve(request.method, request.params ?? {}) });
    } catch (error) {
      const code = error instanceof RpcFailure ? error.code : ERROR.internalError;
      this.post({ id, error: { code, message: messageOf(error) } });
    }
  }

  private post(message: JsonObject): void {
    this.frame.contentWindow?.postMessage({ jsonrpc: "2.0", ...message }, SANDBOX_ORIGIN);
  }
}
