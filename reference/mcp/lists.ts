import { ERROR } from "../../spec/protocol.js";
import type { JsonObject } from "../../support/json.js";
import { RpcFailure } from "./failure.js";

/** A whole list in the canonical order. It fits one page, so no cursor is valid. */
export function canonicalList<Key extends string, Item extends Record<Key, string>>(
  params: JsonObject,
  items: readonly Item[],
  key: Key,
): Item[] {
  if (params.cursor !== undefined) throw new RpcFailure(ERROR.invalidParams, "Invalid cursor");
  const keyed = items.map((item) => ({ item, bytes: Buffer.from(item[key]) }));
  return keyed.sort((a, b) => Buffer.compare(a.bytes, b.bytes)).map(({ item }) => item);
}
