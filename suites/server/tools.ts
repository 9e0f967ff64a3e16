import { unknownTools } from "../../generators/protocol.js";
import { readToolCall } from "../../runner/options.js";
import { cannotJudge, ensure, inapplicable, prerequisite, untested } from "../../runner/outcomes.js";
import { CallToolResult, ToolName } from "../../spec/generated/protocol.js";
import type { Era } from "../../spec/generated/report.js";
import { ERROR } from "../../spec/protocol.js";
import { isJsonObject, type JsonObject } from "../../support/json.js";
import type { Endpoint } from "../../targets/mcp/endpoint.js";
import { LISTS } from "../../targets/mcp/listing.js";
import { type RpcReply, summarize } from "../../targets/mcp/reply.js";
import { expectResult, expectShape, quote, reject } from "../shared/expect.js";
import { schemaProblem } from "../shared/json-schema.js";
import { check, type EndpointCheck, type EndpointTools, inBothEras } from "../shared/protocol-check.js";
import { callTool, listedItems, readableList } from "./calls.js";
import { annotationProblem, annotationsIn, parameterHeaders } from "./header-annotations.js";

const schemas = inBothEras((era) => ({
  id: "server.tools.schemas",
  requirement: "server.tools.schemas",
  async run(tools) {
    for (const tool of await listedItems(tools, era, LISTS.tools)) {
      for (const field of ["inputSchema", "outputSchema"].filter((each) => isJsonObject(tool[each]))) {
        const problem = schemaProblem(tool[field], era);
        ensure(!problem, `The ${field} of ${quote(tool.name)} is not valid JSON Schema: ${problem}.`, {
          actual: tool[field],
        });
      }
    }
  },
}));

const names = inBothEras((era) => ({
  id: "server.tools.names",
  requirement: "server.tools.names",
  async run(tools) {
    const odd = (await listedItems(tools, era, LISTS.tools)).find(({ name }) => !ToolName.is(name));
    ensure(!odd, `The tool name ${quote(odd?.name)} does not match ${ToolName.schema.pattern}.`);
  },
}));

const unique = inBothEras((era) => ({
  id: "server.tools.unique",
  requirement: "server.tools.unique",
  async run(tools) {
    const seen = new Set();
    for (const { name } of await listedItems(tools, era, LISTS.tools)) {
      ensure(!seen.has(name), `Two tools are named ${quote(name)}.`);
      seen.add(name);
    }
  },
}));

const headerAnnotations = check({
  id: "server.tools.header-annotations",
  requirement: "server.tools.header-annotations",
  era: "modern",
  async run(tools) {
    const all = (await listedItems(tools, "modern", LISTS.tools)).map(({ name, inputSchema }) => ({
      name,
      found: annotationsIn(inputSchema),
    }));
    const annotated = all.filter(({ found }) => found.length > 0);
    if (annotated.length === 0) inapplicable("No tool uses x-mcp-header.");
    for (const { name, found } of annotated) {
      const problem = annotationProblem(found);
      ensure(!problem, `In the tool ${quote(name)}, ${problem}.`);
    }
  },
});

const unknown = inBothEras((era) => ({
  id: "server.tools.unknown",
  requirement: "server.tools.unknown",
  async run(tools) {
    const listed = new Set((await readableList(tools, era, LISTS.tools)).keys);
    await tools.forAll(unknownTools, async (name) => {
      if (listed.has(name)) return;
      const reply = await tools.endpoint.send(era, callTool(name));
      if (reply.status < 500 && (reply.result?.isError === true || reply.error?.code === ERROR.invalidParams))
        return;
      reject(
        reply,
        `tools/call of the unknown tool ${quote(name)}`,
        `error ${ERROR.invalidParams} or a result marked isError`,
      );
    });
  },
}));

export const toolChecks: EndpointCheck[] = [...schemas, ...names, ...unique, headerAnnotations, ...unknown];

/** A named tool may have effects, so every check reads the reply to one call. */
function callNamed(endpoint: Endpoint, era: Era, tool: JsonObject, args: JsonObject): Promise<RpcReply> {
  const headers = era === "modern" ? parameterHeaders(tool.inputSchema, args) : {};
  return endpoint.once(era, callTool(String(tool.name), args), { headers, effect: "unknown" });
}

/** The reply of each tool that `--call-tool` names and the endpoint lists. */
export async function* namedToolReplies(tools: EndpointTools, era: Era): AsyncIterable<[string, RpcReply]> {
  const { endpoint, namedTools = [] } = tools;
  for (const { name, args } of namedTools.map(readToolCall)) {
    const { items } = await prerequisite("Listing tools", () => endpoint.list(era, LISTS.tools));
    const tool = items.find((each) => each.name === name);
    if (tool)
      yield [name, await prerequisite("Calling a named tool", () => callNamed(endpoint, era, tool, args))];
  }
}

export const namedToolChecks: EndpointCheck[] = inBothEras((era) => ({
  id: "server.tools.call",
  requirement: "server.tools.call",
  async run(tools) {
    const { callTool: given = [], profile } = tools.settings;
    const listed = await listedItems(tools, era, LISTS.tools);
    if (given.length === 0 && profile === "mcp") untested("Needs --call-tool.");
    if (given.length === 0)
      inapplicable("No tool was named with --call-tool. The class catalog calls the safe native tools.");
    for (const { name, args } of given.map(readToolCall)) {
      const tool =
        listed.find((each) => each.name === name) ??
        cannotJudge(`--call-tool names ${quote(name)}, which is not listed.`);
      const reply = await callNamed(tools.endpoint, era, tool, args);
      const sent = `tools/call of ${quote(name)}`;
      if (
        reply.error?.code === ERROR.invalidParams ||
        reply.result?.isError === true ||
        reply.result?.resultType === "input_required"
      ) {
        cannotJudge(
          `${sent} got ${summarize(reply)}. Give --call-tool arguments with which the tool succeeds.`,
        );
      }
      const result = expectShape(CallToolResult, expectResult(reply, sent), `The result of ${sent}`);
      ensure(
        !tool.outputSchema || result.structuredContent !== undefined,
        `${sent} gave no structuredContent, though the tool has an outputSchema.`,
      );
    }
  },
}));
