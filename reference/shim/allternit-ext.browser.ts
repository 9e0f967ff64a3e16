// Views inline this, so it imports types alone. They tie each literal here to the schemas.
import type { RpcError } from "../../spec/generated/json-rpc.js";
import type {
  Advertisement,
  AppsInitializeResult,
  DiscoveryMethod,
  Extension,
  ExtensionMethods,
} from "../../spec/generated/view.js";
import { isJsonObject } from "../../support/json.js";
import type { Allternit } from "./api.js";

interface Reply {
  result?: unknown;
  error?: RpcError;
}

const KEY = "x-allternit" satisfies Extension["key"];
const DISCOVERY: DiscoveryMethod = `${KEY}/capabilities`;

const pending = new Map<unknown, (reply: Reply) => void>();
let lastId = 0;
/** `null` once the handshake has shown that the host lacks the extension. */
let advertised: string[] | null | undefined;

function request<Result>(
  method: ExtensionMethods[keyof ExtensionMethods] | DiscoveryMethod,
  params?: object,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    // Never a number, which could be the id of one of the View's own requests.
    const id = `${KEY}:${++lastId}`;
    parent.postMessage({ jsonrpc: "2.0", id, method, params: params ?? {} }, "*");
    pending.set(id, ({ result, error }) => {
      if (error) reject(Object.assign(new Error(error.message), { code: error.code }));
      else resolve(result as Result);
    });
  });
}

function methodsOf(advertisement: unknown): Advertisement["methods"] | undefined {
  return isJsonObject(advertisement) && Array.isArray(advertisement.methods)
    ? advertisement.methods
    : undefined;
}

function methodsUnderKey(holder: unknown): Advertisement["methods"] | undefined {
  return isJsonObject(holder) ? methodsOf(holder[KEY]) : undefined;
}

function onMessage({ source, data }: MessageEvent): void {
  if (source !== parent || data?.jsonrpc !== "2.0" || data.method) return;
  pending.get(data.id)?.(data);
  pending.delete(data.id);
  const handshake: Partial<AppsInitializeResult> | undefined = data.result;
  if (handshake?.protocolVersion && handshake.hostCapabilities) {
    advertised =
      methodsUnderKey(handshake.hostCapabilities) ?? methodsUnderKey(handshake.hostContext) ?? null;
  }
}

async function detect(): Promise<boolean> {
  if (advertised === undefined) {
    const reply = await request(DISCOVERY).catch(() => undefined);
    advertised = methodsOf(reply) ?? methodsUnderKey(reply) ?? advertised;
  }
  return Boolean(advertised);
}

if (parent !== window && !window.allternit) {
  addEventListener("message", onMessage);
  window.allternit = {
    version: 1,
    detect,
    supports: (name) => advertised?.includes(`${KEY}/${name}`) ?? false,
    saveArtifact: (params) => request(`${KEY}/saveArtifact`, params),
    openInAci: (params) => request(`${KEY}/openInAci`, params),
    dispatchAgent: (params) => request(`${KEY}/dispatchAgent`, params),
    handoffToComputer: (params) => request(`${KEY}/handoffToComputer`, params),
    requestCheckout: (params) => request(`${KEY}/requestCheckout`, params),
  } satisfies Allternit;
}
