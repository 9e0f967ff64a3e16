export const MASK = "***";
// Masking anything shorter would garble ordinary words.
const SHORTEST_SECRET = 4;
// The prefix of a webhook secret, then at least 12 bytes of base64 in any escaping.
const WEBHOOK_SECRET = /whsec_(?:[A-Za-z0-9+/=_-]|\\\/|%[0-9A-Fa-f]{2}){16,}/g;

/** Every secret of a run, so that none reaches the report even when a target echoes it. */
export class Secrets {
  private spellings: string[] = [];

  add(secret: string): void {
    if (secret.length < SHORTEST_SECRET) return;
    const inJson = JSON.stringify(secret).slice(1, -1);
    const bytes = Buffer.from(secret);
    const all = new Set([
      ...this.spellings,
      secret,
      inJson,
      inJson.replaceAll("/", "\\/"),
      encodeURIComponent(bytes.toString()),
      bytes.toString("base64").replace(/=+$/, ""),
      bytes.toString("base64url"),
    ]);
    this.spellings = [...all].sort((a, b) => b.length - a.length);
  }

  mask(text: string): string {
    const masked = this.spellings.reduce((rest, spelling) => rest.replaceAll(spelling, MASK), text);
    return masked.replace(WEBHOOK_SECRET, `whsec_${MASK}`);
  }
}
