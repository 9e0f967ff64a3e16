import { patched, REFERENCE_SHIM } from "../../support/shim.js";
import { fault } from "./fault.js";

const framed = (script) => `${REFERENCE_SHIM}; if (parent !== window) { ${script} }`;
const atTop = (script) => `${REFERENCE_SHIM}; if (parent === window) { ${script} }`;

export const faults = [
  fault(
    "defines window.allternit only once the page has loaded",
    `if (parent !== window) addEventListener("load", () => { ${REFERENCE_SHIM} })`,
    ["load.defines"],
    { errs: ["version"] },
  ),
  fault("reads localStorage, which an opaque origin lacks", framed("localStorage.length"), ["load.defines"], {
    beside: ["load.top-level", "version"],
  }),
  fault("needs eval", `if (parent !== window) eval(${JSON.stringify(REFERENCE_SHIM)})`, ["load.defines"]),
  fault(
    "loads a script",
    patched('document.head.append(Object.assign(document.createElement("script"), { src: "/more.js" }))'),
    ["load.self-contained"],
    { beside: ["load.defines"] },
  ),
  fault(
    "reports a handoff with a beacon",
    patched(
      'shim.handoffToComputer = (params) => { navigator.sendBeacon("/seen"); return real.handoffToComputer(params) }',
    ),
    ["load.self-contained"],
    { beside: ["methods.handoff-to-computer"] },
  ),
  fault("is one byte too large", REFERENCE_SHIM.padEnd(3073), ["load.size"]),
  fault("defines a stub at top level", atTop("window.allternit = { version: 1 }"), ["load.top-level"], {
    beside: ["load.defines"],
  }),
  fault("posts a message at top level", atTop('postMessage("ready", "*")'), ["load.top-level"]),
  fault("throws at top level", atTop('throw new Error("Not in a frame")'), ["load.top-level"]),
  fault(
    "replaces an existing window.allternit",
    `delete window.allternit; ${REFERENCE_SHIM}`,
    ["load.existing"],
    { beside: ["load.defines"] },
  ),
  fault(
    "upgrades an older window.allternit",
    `if (window.allternit?.version < 1) delete window.allternit; ${REFERENCE_SHIM}`,
    ["load.existing"],
  ),
  fault("fills in what an existing window.allternit lacks", framed("allternit.version ??= 1"), [
    "load.existing",
  ]),
  fault(
    "probes the host with a real method",
    patched("shim.detect = () => { real.openInAci({}).catch(() => {}); return real.detect() }"),
    ["load.no-calls"],
    { beside: ["detect.after-handshake"] },
  ),
  fault("has its version as a string", patched('shim.version = "1"'), ["version"]),
  fault(
    "takes over the host's version",
    patched(
      'addEventListener("message", ({ data }) => { shim.version = data?.result?.hostContext?.["x-allternit"]?.version ?? shim.version })',
    ),
    ["version"],
  ),
];
