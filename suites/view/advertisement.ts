import { Advertisement } from "../../spec/generated/view.js";
import { EXTENSION } from "../../spec/view.js";
import { isJsonObject } from "../../support/json.js";

export function underKey(holder: unknown): unknown {
  return isJsonObject(holder) ? holder[EXTENSION.key] : undefined;
}

/** What a result of `ui/initialize` has in the two places. */
export function advertisedIn(result: unknown): { hostCapabilities: unknown; hostContext: unknown } {
  const { hostCapabilities, hostContext } = isJsonObject(result) ? result : {};
  return { hostCapabilities: underKey(hostCapabilities), hostContext: underKey(hostContext) };
}

/** The order of the methods, and any further field, may differ. */
export function isSame(one: unknown, other: Advertisement): boolean {
  const gist = ({ version, methods }: Advertisement): string =>
    JSON.stringify([version, [...new Set(methods)].sort()]);
  return Advertisement.is(one) && gist(one) === gist(other);
}
