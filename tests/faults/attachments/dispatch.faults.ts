import {
  both,
  calling,
  faultsIn,
  idIn,
  isAttachedCall,
  isCall,
  on,
  redirected,
} from "../../support/attachments.js";
import type { Fault } from "../../support/faults.js";
import { plainHost } from "../../support/plain-host.js";
import { onReply, onResult, rpcError, rpcResult, when } from "../../support/tamper.js";

const SERVER_INFO = "io.modelcontextprotocol/serverInfo";
const CALLS = ["modern-result", "result-kept", "native", "undotted", "mismatched-name", "detached"];

const forwardingFault = faultsIn("dispatch.attached");
const callFault = faultsIn(...CALLS.map((name) => `dispatch.${name}`));
const shadowFault = faultsIn("dispatch.attached-first", "dispatch.same-namespace");
const clientFault = faultsIn("client");

const unknownTool = (request) => rpcError(request, -32602);
const isNativeCall = (request) => isCall(request) && request.params.name === "time.now";
const onAttachedResult = (edit) => when(isAttachedCall, onResult("tools/call", edit));
const attachedTo = async (request, next) => (await next(redirected(request, "GET", "/servers"))).json.servers;
const attachingWith = (headersOf) =>
  on("POST /servers", (request, next) =>
    next(redirected(request, "POST", "/servers", { ...request.message, headers: headersOf(request) })),
  );

export const faults: Fault[] = [
  forwardingFault(
    "drops the arguments, in the modern era",
    ["dispatch.attached.modern"],
    when(
      (request) => isAttachedCall(request) && request.era === "modern",
      (request, next) => next(calling(request, { arguments: {} })),
    ),
  ),
  forwardingFault(
    "splits a name at its last dot",
    ["dispatch.attached"],
    when((request) => isAttachedCall(request) && request.params.name.split(".").length > 2, unknownTool),
  ),
  forwardingFault(
    "calls the first server that has the tool",
    ["dispatch.attached"],
    when(isAttachedCall, async (request, next) => {
      const [first] = await attachedTo(request, next);
      return next(calling(request, { name: request.params.name.replace(/^[^.]+/, first.id) }));
    }),
  ),
  forwardingFault(
    "calls a tool twice",
    ["dispatch.attached"],
    when(isAttachedCall, (_request, next) => next().then(() => next())),
  ),
  forwardingFault(
    "answers with a text of its own",
    ["dispatch.attached"],
    onAttachedResult((result) =>
      Object.assign(result, { content: [{ type: "text", text: "Done" }], structuredContent: undefined }),
    ),
  ),
  forwardingFault(
    "answers with the id that it sent to the attached server",
    ["dispatch.attached"],
    when(
      isAttachedCall,
      onReply(({ json }) => Object.assign(json, { id: 1 })),
    ),
  ),
  callFault(
    "passes on a failed tool's result without resultType",
    ["dispatch.modern-result"],
    onAttachedResult((result) => result.isError && delete result.resultType),
  ),
  callFault(
    "passes on a result without resultType",
    ["dispatch.modern-result"],
    onAttachedResult((result) => delete result.resultType),
  ),
  callFault(
    "passes on the attached server's serverInfo",
    ["dispatch.modern-result"],
    onAttachedResult((result, { params }) => {
      result._meta = { [SERVER_INFO]: { name: params.name.split(".")[0], version: "1" } };
    }),
  ),
  callFault(
    "reports a failed tool as a success",
    ["dispatch.result-kept"],
    onAttachedResult((result) => delete result.isError),
  ),
  callFault(
    "sends every dotted name away once a server is attached",
    ["dispatch.native"],
    when(isNativeCall, async (request, next) =>
      (await attachedTo(request, next)).length > 0 ? unknownTool(request) : next(),
    ),
  ),
  callFault(
    "looks for a bare name on attached servers",
    ["dispatch.undotted"],
    when(
      (request) => isCall(request) && !request.params.name.includes("."),
      async (request, next) => {
        const [first] = await attachedTo(request, next);
        return next(calling(request, { name: `${first.id}.${request.params.name}` }));
      },
    ),
  ),
  callFault(
    "forwards before it reads Mcp-Name",
    ["dispatch.mismatched-name"],
    when(isAttachedCall, (request, next) => next(calling(request, {}))),
  ),
  callFault(
    "still forwards to a detached server",
    ["dispatch.detached"],
    on("DELETE /servers/:id", (request) => ({
      status: 200,
      json: { id: idIn(request), status: "detached" },
    })),
  ),
  shadowFault(
    "tries the native registry first",
    ["dispatch.attached-first"],
    when(isNativeCall, (request) =>
      rpcResult(request, { content: [{ type: "text", text: new Date().toISOString() }] }),
    ),
  ),
  shadowFault(
    "crashes on an id that is a native prefix",
    ["dispatch.attached-first", "dispatch.same-namespace"],
    on("POST /servers", (request, next) => (request.message.id === "time" ? { status: 500 } : next())),
  ),
  shadowFault(
    "gives a whole namespace to its server",
    ["dispatch.same-namespace"],
    when(isNativeCall, async (request, next) => {
      const { status, json } = await next(redirected(request, "GET", "/servers/time"));
      return status === 200 && !json.tools.includes("time.now") ? unknownTool(request) : next();
    }),
  ),
  clientFault("reads only the first page of tools", ["client.pages"], plainHost({ lacks: "pages" })),
  clientFault("cannot read an event stream", ["client.streams"], plainHost({ lacks: "streams" })),
  clientFault("forgets the session id", ["client.sessions"], plainHost({ lacks: "sessions" })),
  clientFault(
    "drops the headers that it was given",
    ["client.given-headers"],
    both(
      attachingWith(() => ({})),
      plainHost(),
    ),
  ),
  clientFault(
    "passes its caller's token on",
    ["client.token-kept"],
    both(
      attachingWith(({ message, headers }) => ({
        ...message.headers,
        authorization: headers.get("authorization"),
      })),
      plainHost(),
    ),
  ),
];
