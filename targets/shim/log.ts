import type { Ending, Happening } from "./happenings.js";

const KEPT = { lines: 24, characters: 320 };
const DIRECTION = { sent: "View → host", posted: "host → View", forged: "another window → View" };

/** Completes a sentence that starts with the expression. */
export function describeEnding(ending: Ending): string {
  if ("text" in ending) {
    const code = ending.code === undefined ? "no code" : `code ${JSON.stringify(ending.code)}`;
    return `${ending.state === "threw" ? "threw" : "rejected with"} ${ending.text} (${code})`;
  }
  return `${ending.state === "returned" ? "returned" : "resolved to"} ${JSON.stringify(ending.value)}`;
}

export function logOf(happenings: Happening[]): string {
  const lines = happenings.slice(-KEPT.lines).map(lineOf);
  return lines
    .map((line) => (line.length > KEPT.characters ? `${line.slice(0, KEPT.characters)}…` : line))
    .join("\n");
}

function lineOf(happening: Happening): string {
  switch (happening.kind) {
    case "loaded":
      return `loaded ${happening.isDefined ? "with" : "without"} window.allternit`;
    case "ran":
      return `call ${happening.call}: ${happening.expression}`;
    case "ended":
      return `call ${happening.call} ${describeEnding(happening.ending)}`;
    case "uncaught":
    case "blocked":
      return `${happening.kind}: ${happening.text}`;
    default:
      return `${DIRECTION[happening.kind]}: ${JSON.stringify(happening.message)}`;
  }
}
