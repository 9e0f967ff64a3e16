import { readFile } from "node:fs/promises";
import { DocumentInput, MarkdownOutput, UrlInput } from "../../../spec/generated/tools.js";
import { defineTool, type ServedTool } from "../../mcp/tools.js";
import type { Locate } from "../workspace.js";
import { download } from "./download.js";

const LONGEST_MARKDOWN = MarkdownOutput.schema.properties.markdown.maxLength;

export const URL_TO_MARKDOWN: ServedTool = defineTool({
  name: "url_to_markdown",
  description: "Convert a web page to Markdown.",
  input: UrlInput,
  async run({ url }) {
    const { status, contentType, body } = await download(url);
    if (status >= 400) throw new Error(`${url} answered HTTP ${status}.`);
    return convert(body, contentType.includes("html"), url);
  },
});

export function documentToMarkdown(locate: Locate): ServedTool {
  return defineTool({
    name: "document_to_markdown",
    description: "Convert an uploaded or saved HTML or text document to Markdown.",
    input: DocumentInput,
    async run({ uploadId, artifactId }) {
      if (!uploadId === !artifactId) throw new Error("Give one of uploadId and artifactId.");
      const path = uploadId ? `uploads/${uploadId}` : `artifacts/${artifactId}`;
      return convert(await readFile(await locate(path), "utf8"), /\.html?$/i.test(path), null);
    },
  });
}

async function convert(text: string, isHtml: boolean, sourceUrl: string | null): Promise<MarkdownOutput> {
  const { NodeHtmlMarkdown } = (await import("node-html-markdown")).default;
  const markdown = isHtml ? NodeHtmlMarkdown.translate(text) : text;
  return {
    markdown: markdown.slice(0, LONGEST_MARKDOWN),
    truncated: markdown.length > LONGEST_MARKDOWN,
    title: /^# +(.+)$/m.exec(markdown)?.[1] ?? null,
    format: isHtml ? "html" : "text",
    sourceUrl,
  };
}
