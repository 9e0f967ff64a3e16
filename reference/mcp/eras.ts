import type { RpcRequest } from "../../spec/generated/json-rpc.js";
import { CompleteResult, type Implementation, PrivateCacheScope } from "../../spec/generated/protocol.js";
import { ALL_VERSIONS, ERROR, HEADER, META, MODERN_VERSION } from "../../spec/protocol.js";
import { isJsonObject, type JsonObject } from "../../support/json.js";
import { RpcFailure } from "./failure.js";
import { requireMatch } from "./headers.js";

const CACHE_HINTS = { ttlMs: 60_000, cacheScope: PrivateCacheScope.schema.const };
const CACHEABLE = /^(server\/discover|resources\/read|(tools|prompts|resources|resources\/templates)\/list)$/;

/** The era goes by `_meta`, and `initialize` is always legacy. An unknown version is refused. */
export function isModern(headers: Headers, { method, params }: RpcRequest): boolean {
  if (method === "initialize") return false;
  const inHeader = headers.get(HEADER.version);
  const inMeta = isJsonObject(params?._meta) ? params._meta[META.protocolVersion] : undefined;
  if (inMeta !== undefined) requireMatch(HEADER.version, inHeader, inMeta);
  const requested = inMeta ?? inHeader;
  if (requested !== null && !ALL_VERSIONS.some((version) => version === requested)) {
    const data = { supported: ALL_VERSIONS, requested };
    throw new RpcFailure(ERROR.unsupportedVersion, "Unsupported protocol version", { data, status: 400 });
  }
  return inMeta === MODERN_VERSION;
}

export function modernResult(result: JsonObject, method: string, info: Implementation): JsonObject {
  return {
    ...result,
    resultType: CompleteResult.schema.properties.resultType.const,
    _meta: { ...(isJsonObject(result._meta) && result._meta), [META.serverInfo]: info },
    ...(CACHEABLE.test(method) && CACHE_HINTS),
  };
}
