import type { Session } from "../../runner/group.js";
import { LegacyVersion } from "../../spec/generated/protocol.js";
import type { Profile } from "../../spec/generated/report.js";
import { HEADER, LEGACY_VERSIONS } from "../../spec/protocol.js";
import { type Caller, HttpClient } from "../http/client.js";
import { type Address, Channel } from "./channel.js";
import { Memo } from "./memo.js";
import type { Call, Dialect, Tweaks } from "./message.js";
import type { RpcReply } from "./reply.js";

/** What the checks of one endpoint share: its channel, its sessions and the replies that many read. */
export class Connection {
  readonly channel: Channel;
  readonly memo: Memo;
  readonly profile: Profile;
  /** For exchanges that are no check's evidence. */
  readonly unrecorded: Caller;

  constructor(
    private readonly session: Session,
    address: Address,
  ) {
    this.channel = new Channel(new HttpClient(session), address);
    this.memo = new Memo(session.signal);
    this.profile = session.settings.profile;
    this.unrecorded = { signal: session.signal, record: () => {} };
  }

  /** Sends a request, and has any session that it opens ended with the group. */
  async send(dialect: Dialect, call: Call, tweaks: Tweaks, caller: Caller): Promise<RpcReply> {
    const reply = await this.channel.send(dialect, call, tweaks, caller);
    if (call.method === "initialize" && dialectAfter(reply).sessionId) {
      const end = { ...this.channel.bare("DELETE", dialectAfter(reply)), effect: "removes" as const };
      // A server may refuse to end a session, and then expires it itself.
      this.session.defer(() => this.channel.http.send(end, this.unrecorded).catch(() => {}));
    }
    return reply;
  }

  /** A request whose reply is shared, so that a crash on it is still blamed on the check that is about it. */
  once(dialect: Dialect, call: Call, reader: Caller, tweaks: Tweaks = {}): Promise<RpcReply> {
    const key = JSON.stringify([dialect, call, tweaks.headers, tweaks.body?.({})]);
    return this.memo.get(key, reader, (caller) => this.send(dialect, call, tweaks, caller));
  }
}

/** How to go on after this reply to `initialize`. */
export function dialectAfter({ result, headers }: RpcReply): Dialect {
  const version = LegacyVersion.is(result?.protocolVersion) ? result.protocolVersion : LEGACY_VERSIONS[0];
  return { era: "legacy", version, sessionId: headers[HEADER.session.toLowerCase()] };
}
