import { messageOf } from "../../support/errors.js";
import { ExchangeTimeout } from "./exchange.js";
import { ReplyPastLimit } from "./reply.js";

export interface TransportProblem {
  /** `unreachable` and `unreadable` say nothing about the request; the other two may be its doing. */
  kind: "timeout" | "dropped" | "unreachable" | "unreadable";
  message: string;
}

const UNREACHABLE: [RegExp, string][] = [
  [/ECONNREFUSED/, "the connection was refused. Is the target running, and on that port?"],
  [/ENOTFOUND|EAI_AGAIN/, "its host name does not resolve."],
  [/E(HOST|NET)UNREACH|EADDRNOTAVAIL/, "there is no route to it."],
  [/CONNECT_TIMEOUT/, "no connection was made in time."],
  [/ALTNAME_INVALID/, "its certificate is for another name."],
  [/CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/, "its certificate is out of date."],
  [/CERT|UNABLE_TO_/, "its certificate is not trusted. Give its authority with --ca FILE."],
  [/ERR_SSL|EPROTO/, "the TLS handshake failed. Should the URL start with http://?"],
];

export function transportProblem(error: unknown, url: string, timeoutMs: number): TransportProblem {
  if (error instanceof ExchangeTimeout && error.wasSent) {
    return { kind: "timeout", message: `${url} gave no whole answer within ${timeoutMs / 1000} s.` };
  }
  if (error instanceof ReplyPastLimit) {
    return {
      kind: "unreadable",
      message: `The reply of ${url} ${error.message}, which is past the suite's limit.`,
    };
  }
  const { code = "" } =
    error instanceof ExchangeTimeout ? { code: "CONNECT_TIMEOUT" } : (error as NodeJS.ErrnoException);
  // The request was never sent, which is no fault of the target.
  if (code === "UND_ERR_INVALID_ARG") throw error;
  const cause = UNREACHABLE.find(([pattern]) => pattern.test(code))?.[1];
  if (cause) return { kind: "unreachable", message: `Cannot reach ${url}: ${cause}` };
  return { kind: "dropped", message: `${url} broke off the exchange (${messageOf(error)}).` };
}
