import { patched, REFERENCE_SHIM, tapped } from "../../support/shim.js";
import { fault } from "./fault.js";

/** Gives each request the id that this expression makes, and maps replies back. */
const withIds = (expression) =>
  tapped({
    state: "const open = new Map()",
    send: `const id = ${expression}; open.set(id, message.id); post({ ...message, id })`,
    receive:
      "if (isHost) { deliver(open.has(data?.id) ? { ...data, id: open.get(data.id) } : data); if (!data?.method) open.delete(data?.id) }",
  });
const trusting = (condition) => tapped({ receive: `if (isHost || ${condition}) deliver(data)` });
const listening = (script) =>
  patched(`addEventListener("message", (event) => { const { data } = event; ${script} }, true)`);

export const faults = [
  fault(
    "gives each reply to the oldest call",
    tapped({
      receive:
        "if (isHost) deliver(data?.id && !data.method && ids.length ? { ...data, id: ids.shift() } : data)",
    }),
    ["replies.any-order", "replies.other-ids"],
    { beside: ["replies.staggered"] },
  ),
  fault("uses the method as the id", withIds("message.method"), ["replies.any-order", "replies.staggered"], {
    beside: ["replies.other-ids"],
  }),
  fault("numbers a request by how many are open", withIds('"call" + open.size'), ["replies.staggered"], {
    beside: ["replies.any-order"],
  }),
  fault("uses numbers in strings as ids", withIds("String(ids.length)"), ["bridge.ids"], {
    beside: ["bridge.official-app", "replies"],
  }),
  fault(
    "takes replies from any window",
    trusting("ids.includes(data?.id)"),
    ["other-windows.reply", "other-windows.discovery"],
    { beside: ["other-windows"] },
  ),
  fault(
    "takes replies from a frame inside the View",
    trusting("event.source === frames[0]"),
    ["other-windows.reply", "other-windows.advertisement"],
    { beside: ["other-windows"] },
  ),
  fault("overhears any window", trusting("data?.result?.hostContext"), ["other-windows.advertisement"], {
    beside: ["other-windows"],
  }),
  fault(
    "keeps the handshake from the View",
    tapped({ receive: "if (isHost) deliver(data); if (data?.id === 0) event.stopImmediatePropagation()" }),
    ["bridge.official-app"],
    { timeout: 6 },
  ),
  fault(
    "takes over window.onmessage",
    `((addEventListener) => { ${REFERENCE_SHIM} })((type, listener) => { onmessage = listener })`,
    ["bridge.onmessage"],
    { beside: ["bridge.official-app"] },
  ),
  fault(
    "takes a host's request for a reply",
    tapped({ receive: "if (isHost) deliver({ ...data, method: undefined })" }),
    ["bridge.host-request"],
  ),
  fault(
    "answers the host's requests",
    listening(
      'if (data?.method && data.id) parent.postMessage({ jsonrpc: "2.0", id: data.id, result: {} }, "*")',
    ),
    ["bridge.host-request"],
  ),
  fault("throws on a null message", listening("data.id"), ["bridge.stray-messages"]),
  fault("keeps its calls in a plain object", listening("({})[data?.id]?.resolve()"), [
    "bridge.stray-messages",
  ]),
  fault(
    "takes an advertisement from any result",
    tapped({
      receive:
        'if (isHost) deliver(data?.result?.content ? { ...data, result: { protocolVersion: "1", hostCapabilities: data.result } } : data)',
    }),
    ["bridge.tool-result"],
    { beside: ["other-windows.advertisement"] },
  ),
];
