import { patched, tapped } from "../../support/shim.js";
import { fault } from "./fault.js";

/** Keeps the advertisement in `seen`, for a `supports` of the fault's own. */
const supports = (expression) =>
  patched(`let seen = []; addEventListener("message", ({ source, data }) => {
    if (source === parent) seen = (data?.result?.hostContext?.["x-allternit"] ?? data?.result)?.methods ?? seen });
    shim.supports = (name) => ${expression}`);
const onDiscovery = (script) =>
  tapped({
    receive: `if (isHost) { if (ids.includes(data?.id) && !data.method) { ${script} } deliver(data) }`,
  });

export const faults = [
  fault(
    "detect() resolves to the advertisement, not to true",
    patched("shim.detect = async () => (await real.detect()) && { version: 1 }"),
    ["detect.after-handshake", "detect.missed-handshake"],
    { beside: ["detect.rejected"] },
  ),
  fault(
    "only overhears, and never asks",
    tapped({ send: 'if (message.method.endsWith("/capabilities")) throw new Error(); post(message)' }),
    ["detect.missed-handshake", "detect.bare-reply", "detect.wrapped-reply"],
    { beside: ["detect.after-handshake", "detect.request", "other-windows.discovery"] },
  ),
  fault("reads only a wrapped reply", onDiscovery("delete data.result?.methods"), ["detect.bare-reply"], {
    beside: ["detect.wrapped-reply", "detect.missed-handshake"],
  }),
  fault(
    "detect() returns a plain boolean the second time",
    patched("let known; shim.detect = () => known ?? real.detect().then((found) => (known = found))"),
    ["detect.repeated", "detect.rejected"],
    { beside: ["detect.after-handshake"] },
  ),
  fault(
    "detect() is false while another is under way",
    patched(
      "let isBusy; shim.detect = async () => { if (isBusy) return false; isBusy = true; try { return await real.detect() } finally { isBusy = false } }",
    ),
    ["detect.repeated"],
  ),
  fault(
    "accepts only version 1",
    tapped({
      receive:
        'if (isHost) deliver(/"version":3/.test(JSON.stringify(data)) ? { ...data, result: {} } : data)',
    }),
    ["detect.any-advertisement"],
    { beside: ["detect.after-handshake"] },
  ),
  fault(
    "sends params with discovery",
    tapped({
      send: 'post(message.method.endsWith("/capabilities") ? { ...message, params: { version: 1 } } : message)',
    }),
    ["detect.request"],
    { beside: ["detect.missed-handshake"] },
  ),
  fault(
    "detect() rejects on any code but -32601",
    patched(`let code; addEventListener("message", ({ data }) => { code = data?.error?.code }, true);
    shim.detect = async () => { const found = await real.detect(); if (code && code !== -32601) throw new Error("Failed"); return found }`),
    ["detect.rejected"],
  ),
  fault(
    "takes any discovery result for an advertisement",
    onDiscovery("if (data.result && !data.result.version) data.result = { methods: [], ...data.result }"),
    ["detect.junk"],
    { beside: ["detect.rejected"] },
  ),
  fault(
    "supports() matches the start of a name",
    supports('seen.some((method) => method.startsWith("x-allternit/" + name))'),
    ["supports.listed"],
    { beside: ["supports.no-extension"] },
  ),
  fault("supports() ignores the prefix", supports('seen.some((method) => method.split("/")[1] === name)'), [
    "supports.listed",
  ]),
  fault("supports() knows only the five", supports('name in real && seen.includes("x-allternit/" + name)'), [
    "supports.listed",
  ]),
  fault("supports() is asynchronous", patched("shim.supports = async (name) => real.supports(name)"), [
    "supports.no-extension",
    "degrading.without-extension",
  ]),
  fault(
    "supports() throws without an advertisement",
    patched(
      "let found; shim.detect = async () => (found = await real.detect()); shim.supports = (name) => (found ? real : undefined).supports(name)",
    ),
    ["supports.no-extension"],
    { beside: ["degrading"] },
  ),
];
