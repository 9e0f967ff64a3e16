// What a terminal, a browser or a CI log would act on, hide or reorder.
const ACTIVE = new RegExp(
  [
    String.raw`[\p{Control}\p{Format}\p{Surrogate}\p{Noncharacter_Code_Point}\u2028\u2029]`,
    // CI runners obey `##[…`, `##vso[…` and `##teamcity[…` anywhere in a line, and `::…` at its start.
    String.raw`#(?=#\w*\[)`,
    String.raw`:(?=:)(?<=^\s*:)`,
    // Readers of JUnit files fetch the file that `[[ATTACHMENT|…` names.
    String.raw`\[(?=\[[A-Z]+\|)`,
  ].join("|"),
  "gu",
);
const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

export function isInert(text: string): boolean {
  return text.search(ACTIVE) === -1;
}

/** One line in which every active character is spelt as in JSON. A target's text passes through here. */
export function inertLine(text: string): string {
  return text.replace(ACTIVE, (found) => SHORT_ESCAPES[found] ?? unicodeEscapes(found));
}

/** As `inertLine`, but line breaks and tabs stay. */
export function inertLines(text: string): string[] {
  return text.split(/\r?\n/).map((line) => line.split("\t").map(inertLine).join("\t"));
}

/** Indented JSON that means the same as `JSON.stringify` gives, and is safe to print. */
export function inertJson(value: unknown): string {
  return `${inertLines(JSON.stringify(value, null, 2)).join("\n")}\n`;
}

export function shortened(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit)}…` : text;
}

function unicodeEscapes(character: string): string {
  const units = character.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
  return units.map((unit) => `\\u${unit}`).join("");
}
