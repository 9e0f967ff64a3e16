import { readFileSync } from "node:fs";
import { marked } from "marked";
import { expect, test } from "vitest";
import { requirementsPages } from "../../scripts/requirements/pages.js";
import { LEDGER } from "../../spec/ledger/index.js";
import { packagePath } from "../../support/package-files.js";

const pages = await requirementsPages();

test.for([...pages.keys()])("%s is current; if not, run `npm run docs:requirements`", (path) => {
  expect(readFileSync(packagePath(path), "utf8").replaceAll("\r\n", "\n")).toBe(pages.get(path));
});

test("every statement and ruling reads in a table as it does in the ledger", () => {
  const tables = marked.lexer([...pages.values()].join("\n")).filter(({ type }) => type === "table");
  const cells = tables.flatMap(({ rows }) => rows.flat());
  const shown = cells
    .map(({ tokens }) => tokens.map(({ type, text, raw }) => (type === "escape" ? text : raw)).join(""))
    .join("\n");
  const texts = LEDGER.flatMap(({ statement, rulings }) => [statement, ...rulings.map(({ suite }) => suite)]);
  expect(texts.filter((text) => !shown.includes(text))).toEqual([]);
  expect(cells.flatMap(({ tokens }) => tokens).filter(({ type }) => type === "html")).toEqual([]);
});
