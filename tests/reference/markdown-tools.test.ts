import { expect, test } from "vitest";
import { MarkdownOutput } from "../../spec/generated/tools.js";
import { serveFixture, startHost } from "./host.js";

const PAGE =
  '<h1>Café</h1>\n<p>A <b>bold</b>\n<a href="https://example.test/">link</a></p>\n<ul><li>one</li></ul><script>hidden()</script>';
const MARKDOWN = "# Café\n\nA **bold** [link](https://example.test/)\n\n* one";

async function convertUpload(name, content) {
  const { call } = await startHost();
  await call("file.write", { path: `uploads/${name}`, content });
  return call("document_to_markdown", { uploadId: name });
}

test.for([
  ["as it is", PAGE],
  ["with a BOM and CRLF", `\uFEFF${PAGE.replaceAll("\n", "\r\n")}`],
])("an uploaded page, saved %s, becomes Markdown", async ([, content]) => {
  expect(await convertUpload("page.HTML", content)).toEqual({
    markdown: MARKDOWN,
    truncated: false,
    title: "Café",
    format: "html",
    sourceUrl: null,
  });
});

test("a saved text artifact is kept as it is", async () => {
  const { call } = await startHost();
  await call("file.write", { path: "artifacts/a.md", content: "# Title\n<b>" });
  expect(await call("document_to_markdown", { artifactId: "a.md" })).toMatchObject({
    markdown: "# Title\n<b>",
    format: "text",
  });
  await expect(call("document_to_markdown", {})).rejects.toThrow("one of uploadId and artifactId");
});

test("a document that is not text is refused by name", async () => {
  await expect(convertUpload("a.docx", "PK\u0003\u0004\0\0")).rejects.toThrow(
    "uploads/a.docx is not UTF-8 text",
  );
});

test.for([
  [30_000, false],
  [30_001, true],
])("%i characters: truncated is %s", async ([length, truncated]) => {
  const output = await convertUpload("a.txt", "\u{1F600}".repeat(length));
  expect(MarkdownOutput.problem(output, "output")).toBeUndefined();
  expect(output).toMatchObject({ markdown: "\u{1F600}".repeat(30_000), truncated });
});

test.for(["utf-8", "latin1"])("a web page in %s becomes Markdown", async (charset) => {
  const { call } = await startHost({ allowHostTools: true });
  const url = await serveFixture(
    () =>
      new Response(Buffer.from(PAGE, charset), {
        headers: { "content-type": `text/html; charset=${charset}` },
      }),
  );
  expect(await call("url_to_markdown", { url })).toMatchObject({ markdown: MARKDOWN, sourceUrl: url });
});

test("an error page is a failure", async () => {
  const { call } = await startHost({ allowHostTools: true });
  const url = await serveFixture(() => new Response(PAGE, { status: 404 }));
  await expect(call("url_to_markdown", { url })).rejects.toThrow("HTTP 404");
});
