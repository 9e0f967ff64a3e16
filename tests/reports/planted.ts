// Text that would act in one output or another, and the judges of whether it stayed text.
import { DOMParser, onWarningStopParsing } from "@xmldom/xmldom";
import { marked } from "marked";
import { expect } from "vitest";

/** Printable, so that it fits in a header too. Whatever it creates is called `planted`. */
export const MARKUP = [
  `"'></code></pre></script></style></failure>]]>--><planted onload=alert(1)>&planted;`,
  "``` ` | [planted](http://planted.invalid) ![](planted) **planted** http://planted.invalid",
  "$(touch planted) `touch planted` ##[error]planted ##vso[planted] [[ATTACHMENT|planted]]",
].join(" ");

const CONTROLS = "\x1b[2J\x1b]0;planted\x07\x9b31m\x00\x08\r\x7f\u202e\u2066\u200f\u2028\uffff";

export const PLANTED = `${CONTROLS}\n::error::planted\n\`\`\`\n# planted\n${MARKUP}`;

/** Nothing that a terminal or a CI runner would obey. */
export function expectInertText(text) {
  expect(text.match(/(?![\n\t])[\p{Cc}\p{Bidi_Control}\p{Cs}\p{Zl}\uffff]/gu)).toBeNull();
  expect(text.match(/^\s*::|##\w*\[|\[\[ATTACHMENT/m)?.[0]).toBeUndefined();
}

export function parseXml(text) {
  return new DOMParser({ onError: onWarningStopParsing }).parseFromString(text, "text/xml");
}

export function expectInertXml(text) {
  const elements = [...parseXml(text).getElementsByTagName("*")];
  const names = elements.flatMap(({ tagName, attributes }) => [
    tagName,
    ...[...attributes].map(({ name }) => name),
  ]);
  expect(names.filter((name) => /planted|onload/.test(name))).toEqual([]);
}

/** Every planted word is inside a code span or a code block. */
export function expectInertMarkdown(text) {
  const outsideCode = [];
  marked.walkTokens(marked.lexer(text), (token) => {
    const isLeaf = !token.tokens && !token.items && !token.rows;
    if (token.type === "link" || (isLeaf && !token.type.startsWith("code"))) outsideCode.push(token.raw);
  });
  expect(outsideCode.filter((raw) => raw.includes("planted"))).toEqual([]);
}

/** Outside the page's one script, no `<` of the planted text opens a tag. */
export function expectInertHtml(text) {
  expect(text.match(/<planted|<\/(script|style)>/g)).toEqual(["</style>", "</script>"]);
}

const JUDGES = { html: expectInertHtml, xml: expectInertXml, svg: expectInertXml, md: expectInertMarkdown };

export function expectInert(fileName, text) {
  expectInertText(text);
  JUDGES[fileName.split(".").at(-1)]?.(text);
}
