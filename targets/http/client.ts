import { setTimeout as sleep } from "node:timers/promises";
import type { Credential } from "../../runner/credentials.js";
import { bodyToKeep } from "../../runner/evidence.js";
import type { Session } from "../../runner/group.js";
import { cannotJudge, Judgement, NoAnswer } from "../../runner/outcomes.js";
import { headerVariable, MASK } from "../../runner/secrets.js";
import type { Settings } from "../../runner/settings.js";
import type { HttpEvidence } from "../../spec/generated/report.js";
import { type Agent, createAgent } from "./agent.js";
import { exchange, type WireRequest } from "./exchange.js";
import type { HttpReply } from "./reply.js";
import { type TransportProblem, transportProblem } from "./transport-errors.js";

const LONGEST_RATE_LIMIT_WAIT_MS = 60_000;
const USUAL_RATE_LIMIT_WAIT_MS = 1000;
// A fresh token may expire again while its request waits behind others.
const MOST_RENEWALS = 5;

export interface HttpRequest extends Omit<WireRequest, "headers"> {
  /** Replace `--header` and the credential's header of the same name. `null` sends none. */
  headers?: Record<string, string | null>;
  /** Sent as a bearer token, and renewed on a 401. */
  credential?: Credential;
  /**
   * `creates` is awaited even after Ctrl-C, so that clean-up comes after it. `removes` is clean-up, and
   * is sent after the check has ended. `unknown` is never sent twice.
   */
  effect?: "creates" | "removes" | "unknown";
  onNewConnection?: boolean;
  /** Replaces `--timeout`, where the target lawfully waits on something itself. */
  timeoutMs?: number;
  /** Tells a 429 that answers the request from one that asks the suite to slow down. */
  isAnswer?(reply: HttpReply): boolean;
}

/** A check's context, or a group's session. */
export type Caller = Pick<Session, "signal" | "record">;

/** Reaches one target for one group. Transport trouble ends the check with the outcome that it merits. */
export class HttpClient {
  private readonly settings: Settings;
  private readonly pool: Agent;
  private plainRequest?: HttpRequest;
  private healthCheck?: Promise<void>;
  /** Why no further request is worth sending. */
  private lost?: string;
  private isCleanUpLost = false;
  private pausedUntil = 0;

  constructor(session: Session) {
    this.settings = session.settings;
    this.pool = createAgent(this.settings);
    session.defer(() => this.pool.destroy());
  }

  /** Names a request that the target has answered. After a hang or a 401 it shows whether all is lost. */
  watchWith(plainRequest: HttpRequest): void {
    this.plainRequest = plainRequest;
  }

  async send(request: HttpRequest, caller: Caller): Promise<HttpReply> {
    if (request.effect !== "removes") caller.signal.throwIfAborted();
    const { credential } = request;
    if (!credential) return this.sendPatiently(request, undefined, caller);
    const plain = this.plainRequest?.credential === credential ? this.plainRequest : undefined;
    let token = await credential.current();
    for (let renewalsLeft = plain ? MOST_RENEWALS : 1; ; renewalsLeft--) {
      const reply = await this.sendPatiently(request, token, caller);
      if (reply.status !== 401 || (plain && !(await this.refuses(plain, token)))) return reply;
      const renewed = renewalsLeft > 0 ? await credential.renew(token) : token;
      if (renewed === token) return plain ? this.loseCredential(credential) : reply;
      token = renewed;
    }
  }

  /** Tells a token that has expired from a 401 that is about the request. */
  private async refuses(plain: HttpRequest, token: string): Promise<boolean> {
    const reply = await this.attempt(plain, token, {});
    return "status" in reply && reply.status === 401;
  }

  private loseCredential({ variable }: Credential): never {
    const advice = variable.endsWith("_COMMAND")
      ? ""
      : ` If it expired, a command in ${variable}_COMMAND can supply fresh ones.`;
    this.lost = `The target stopped accepting ${variable} during the run.${advice}`;
    return cannotJudge(this.lost);
  }

  private async sendPatiently(
    request: HttpRequest,
    token: string | undefined,
    caller: Caller,
  ): Promise<HttpReply> {
    const giveUpAt = Date.now() + LONGEST_RATE_LIMIT_WAIT_MS;
    const signal = request.effect === "removes" ? undefined : caller.signal;
    for (;;) {
      if (this.lost) return (await this.removeDespiteLoss(request, token, caller)) ?? cannotJudge(this.lost);
      const pause = this.pausedUntil - Date.now();
      if (pause > 0) await sleep(pause, undefined, { signal }).catch(() => signal?.throwIfAborted());
      const reply = await this.sendOrJudge(request, token, caller);
      if (reply.status !== 429 || request.isAnswer?.(reply)) return reply;
      this.pausedUntil = Math.max(this.pausedUntil, Date.now() + retryAfterMs(reply));
      if (this.pausedUntil > giveUpAt) {
        this.lost = `${request.url} limits the rate of requests (HTTP 429) for longer than the suite waits. Raise the limit or lower --concurrency.`;
      }
    }
  }

  /** A lost target may have come back, so clean-up is tried until one of its requests goes unanswered. */
  private async removeDespiteLoss(
    request: HttpRequest,
    token: string | undefined,
    caller: Caller,
  ): Promise<HttpReply | undefined> {
    if (request.effect !== "removes" || this.isCleanUpLost) return undefined;
    const reply = await this.attempt({ ...request, onNewConnection: true }, token, caller);
    if (!("kind" in reply)) return reply;
    this.isCleanUpLost = true;
    return undefined;
  }

  private async sendOrJudge(
    request: HttpRequest,
    token: string | undefined,
    caller: Caller,
  ): Promise<HttpReply> {
    const first = await this.attempt(request, token, caller);
    if (!("kind" in first)) return first;
    // A server may close an idle connection just as it is reused, so one drop proves nothing.
    const mayResend = first.kind === "dropped" && request.effect !== "unknown";
    const last = mayResend ? await this.attempt({ ...request, onNewConnection: true }, token, caller) : first;
    if (!("kind" in last)) return last;
    if (last.kind !== "unreadable") await this.checkHealth();
    if (first.kind === "unreachable" || last.kind === "unreadable") cannotJudge(last.message);
    throw new NoAnswer(
      last.kind === "unreachable" ? `${first.message} It has not answered since.` : last.message,
    );
  }

  private async attempt(
    request: HttpRequest,
    token: string | undefined,
    { signal, record }: Partial<Caller>,
  ): Promise<HttpReply | TransportProblem> {
    const wire = { ...request, headers: this.headersOf(request, token) };
    const timeoutMs = request.timeoutMs ?? this.settings.timeoutMs;
    const mustFinish = request.effect === "creates" || request.effect === "removes";
    const agent = request.onNewConnection ? createAgent(this.settings) : this.pool;
    try {
      const reply = await exchange(agent, wire, timeoutMs, mustFinish ? undefined : signal);
      record?.({ kind: "http", request: this.shown(wire), response: shownReply(reply, this.settings) });
      return reply;
    } catch (error) {
      if (error instanceof Judgement) throw error;
      const problem = transportProblem(error, request.url, timeoutMs);
      record?.({ kind: "http", request: this.shown(wire), failure: problem.message });
      return problem;
    } finally {
      if (agent !== this.pool) await agent.destroy();
    }
  }

  private checkHealth(): Promise<void> {
    const probe = async (plain: HttpRequest): Promise<void> => {
      const token = await plain.credential?.current();
      const reply = await this.attempt({ ...plain, onNewConnection: true }, token, {});
      if ("kind" in reply) this.lost = `The target stopped answering during the run. ${reply.message}`;
    };
    if (!this.plainRequest || this.lost) return Promise.resolve();
    this.healthCheck ??= probe(this.plainRequest).finally(() => {
      this.healthCheck = undefined;
    });
    return this.healthCheck;
  }

  private headersOf({ headers = {} }: HttpRequest, token: string | undefined): Record<string, string> {
    const bearer = token === undefined ? {} : { Authorization: `Bearer ${token}` };
    const layers = [this.settings.headers, bearer, headers].flatMap((layer) => Object.entries(layer));
    const byName = new Map(layers.map((header) => [header[0].toLowerCase(), header]));
    return Object.fromEntries(
      [...byName.values()].filter((header): header is [string, string] => header[1] !== null),
    );
  }

  private shown({ method, url, headers, body }: WireRequest): HttpEvidence["request"] {
    const given = Object.keys(headers).filter((name) => this.settings.headers[name] === headers[name]);
    return {
      method,
      url,
      headers: { ...headers, ...Object.fromEntries(given.map((name) => [name, MASK])) },
      variables: Object.fromEntries(given.map((name) => [name, headerVariable(name)])),
      ...(body instanceof Uint8Array ? { body: `(${body.length} bytes)`, abridged: true } : { body }),
    };
  }
}

function shownReply({ status, headers, text }: HttpReply, { secrets }: Settings): HttpEvidence["response"] {
  return {
    status,
    headers: headers["set-cookie"] ? { ...headers, "set-cookie": MASK } : headers,
    body: bodyToKeep(text, secrets),
  };
}

function retryAfterMs({ headers }: HttpReply): number {
  const value = headers["retry-after"] ?? "";
  const ms = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return ms > 0 ? ms : USUAL_RATE_LIMIT_WAIT_MS;
}
