import { html, raw } from "hono/html";
import type { HtmlEscapedString } from "hono/utils/html";
import { inertLines } from "./inert.js";

export type Markup = HtmlEscapedString;
type Part = Markup | string | number | false | undefined | readonly Part[];

/** A template for HTML and XML, in which every plain string is made inert and escaped. */
export function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  // The template's own indentation is layout of the source, not content.
  const fixed = strings.map((text) => text.replace(/\n */g, "\n"));
  return html(Object.assign(fixed, { raw: fixed }), ...parts.map(inertPart)) as Markup;
}

/** For the project's own script and style sheet only. */
export function trusted(text: string): Markup {
  return raw(text);
}

function inertPart(part: Part): Part {
  if (Array.isArray(part)) return part.map(inertPart);
  return typeof part === "string" ? inertLines(part).join("\n") : part;
}
