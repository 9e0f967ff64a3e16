import { setTimeout as sleep } from "node:timers/promises";
import type { Credential } from "../../runner/credentials.js";
import { HEADER } from "../../spec/protocol.js";
import type { Caller, HttpClient, HttpRequest } from "../http/client.js";
import { type HttpReply, parseReplyJson } from "../http/reply.js";
import { type Call, composeHeaders, composeMessage, type Dialect, type Tweaks } from "./message.js";
import { isResponse, type RpcReply, toRpcReply } from "./reply.js";

const MOST_RESUMPTIONS = 5;

export interface Address {
  url: string;
  credential?: Credential;
  /** Sent with every request. */
  headers?: Record<string, string>;
}

/** Carries JSON-RPC messages to one URL over Streamable HTTP. */
export class Channel {
  private lastId = 1000;

  constructor(
    readonly http: HttpClient,
    readonly address: Address,
  ) {}

  async send(dialect: Dialect, call: Call, tweaks: Tweaks, caller: Caller): Promise<RpcReply> {
    const id = "id" in tweaks ? tweaks.id : ++this.lastId;
    const http = await this.http.send(this.post(dialect, call, { ...tweaks, id }), caller);
    return toRpcReply(
      dialect.era === "legacy" ? await this.resumed(http, dialect, caller) : http,
      call.method,
      id,
    );
  }

  post(dialect: Dialect, call: Call, tweaks: Tweaks): HttpRequest {
    const { id, meta, body = JSON.stringify, headers, ...transport } = tweaks;
    return {
      method: "POST",
      url: this.address.url,
      credential: this.address.credential,
      ...transport,
      headers: { ...this.address.headers, ...composeHeaders(dialect, call), ...headers },
      body: body(composeMessage(dialect, call, id, meta)),
      isLastEvent: carriesResponse,
    };
  }

  /** A GET or DELETE of the endpoint. */
  bare(method: string, { version, sessionId }: Dialect, headers: Record<string, string> = {}): HttpRequest {
    return {
      method,
      url: this.address.url,
      credential: this.address.credential,
      headers: {
        ...this.address.headers,
        Accept: "text/event-stream",
        [HEADER.version]: version ?? null,
        [HEADER.session]: sessionId ?? null,
        ...headers,
      },
      isLastEvent: carriesResponse,
    };
  }

  /** A legacy server may close a stream before it answers, for the client to come back after `retry`. */
  private async resumed(first: HttpReply, dialect: Dialect, caller: Caller): Promise<HttpReply> {
    const sessionId = dialect.sessionId ?? first.headers[HEADER.session.toLowerCase()];
    let reply = first;
    for (let tries = 0; tries < MOST_RESUMPTIONS; tries++) {
      const eventId = reply.events.findLast(({ id }) => /^[ -~]+$/.test(id ?? ""))?.id;
      if (!eventId || reply.events.some(carriesResponse)) break;
      await sleep(Number(/^retry: ?(\d{1,4})$/m.exec(reply.text)?.[1] ?? 0));
      const rest = await this.http.send(
        this.bare("GET", { ...dialect, sessionId }, { "Last-Event-ID": eventId }),
        caller,
      );
      reply = { ...rest, headers: first.headers };
    }
    return reply;
  }
}

function carriesResponse({ data }: { data: string }): boolean {
  return [parseReplyJson(data)].flat().some(isResponse);
}
