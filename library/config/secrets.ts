import { Secrets } from "../../runner/secrets.js";

// Hiding a word such as `test` would garble every report.
const SHORTEST_HIDDEN_VALUE = 8;

/** Also shows what a config file took from the environment as the file spells it, such as `${HOST_URL}`. */
export class ConfigSecrets extends Secrets {
  private readonly writtenAs = new Map<string, string>();

  hide(value: string, written: string): void {
    if (value.length < SHORTEST_HIDDEN_VALUE) return;
    const inJson = JSON.stringify(value).slice(1, -1);
    for (const spelling of [value, inJson, encodeURIComponent(value)]) this.writtenAs.set(spelling, written);
  }

  override mask(...[text, ...rest]: Parameters<Secrets["mask"]>): string {
    const longestFirst = [...this.writtenAs].sort(([a], [b]) => b.length - a.length);
    const hidden = longestFirst.reduce(
      (left, [value, written]) => left.replaceAll(value, () => written),
      text,
    );
    return super.mask(hidden, ...rest);
  }
}
