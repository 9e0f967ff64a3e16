import * as fc from "fast-check";

/** Of the characters that upstream MCP recommends. A locale, a natural sort or folded case reorders them. */
const PLAIN_BOUNDARIES = ["alpha", "Zeta", "Beta", "a_b", "a-b", "a.b", "a", "aC", "a9", "a10"];
/** UTF-16 puts the emoji before U+FF5E, and a locale puts "é" before "z". */
const WIDE_BOUNDARIES = ["\u{1F600}", "\uFF5E", "é", "z", "中"];

const WIDE_RANGES = [
  { min: 0xe0, max: 0xf6 },
  { min: 0x4e00, max: 0x9fa5 },
  { min: 0xff41, max: 0xff5a },
  { min: 0x1f600, max: 0x1f64f },
];

export interface ToolNames {
  plain: string[];
  wide: string[];
}

/** Tool names, in no order, that tell UTF-8 byte order from every other. No two differ only in case. */
export function orderRevealingNames(seed: number, randomCount: number): ToolNames {
  const draw = (boundaries: string[], random: fc.Arbitrary<string>): string[] => {
    const names = [...boundaries, ...fc.sample(random, { seed, numRuns: randomCount })];
    return [...new Map(names.map((name) => [name.toLowerCase(), name])).values()];
  };
  const wideCharacter = fc
    .oneof(...WIDE_RANGES.map((range) => fc.integer(range)))
    .map((code) => String.fromCodePoint(code));
  return {
    plain: draw(PLAIN_BOUNDARIES, fc.stringMatching(/^t[A-Za-z0-9_-]{0,5}[A-Za-z0-9]$/)),
    wide: draw(WIDE_BOUNDARIES, fc.string({ unit: wideCharacter, minLength: 2, maxLength: 3 })),
  };
}
