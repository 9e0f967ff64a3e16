import { patched, tapped } from "../../support/shim.js";
import { fault } from "./fault.js";

const withParams = (name, change) => patched(`shim.${name} = (params) => real.${name}(${change})`);
const onError = (name, handler) =>
  patched(`shim.${name} = (params) => real.${name}(params).catch((error) => { ${handler} })`);

export const faults = [
  fault(
    "cuts content one short of the limit",
    withParams("saveArtifact", "{ ...params, content: params?.content?.slice(0, 1999999) }"),
    ["methods.save-artifact"],
    { beside: ["methods.results"] },
  ),
  fault("drops resourceUri", withParams("openInAci", "{ url: params?.url }"), ["methods.open-in-aci"]),
  fault("sends null for an absent agentId", withParams("dispatchAgent", "{ agentId: null, ...params }"), [
    "methods.dispatch-agent",
  ]),
  fault(
    "misspells a method",
    tapped({ send: 'post({ ...message, method: message.method.replace("handoff", "handOff") })' }),
    ["methods.handoff-to-computer"],
    { beside: ["methods.open-in-aci"] },
  ),
  fault(
    "unwraps the checkout session",
    withParams("requestCheckout", "params?.session"),
    ["methods.request-checkout"],
    { beside: ["methods.checkout-outcomes"] },
  ),
  fault("leaves out jsonrpc", tapped({ send: "delete message.jsonrpc; post(message)" }), [
    "methods.open-in-aci",
    "detect.request",
  ]),
  fault(
    "posts to the top window",
    tapped({ send: 'top.postMessage(message, "*")' }),
    ["methods.open-in-aci"],
    { timeout: 6 },
  ),
  fault(
    "asks again after a decline",
    onError("saveArtifact", "if (error.code === -32000) return real.saveArtifact(params); throw error"),
    ["errors.code"],
  ),
  fault(
    "resolves to a part of the result",
    patched("shim.openInAci = async (params) => (await real.openInAci(params)).opened"),
    ["methods.results"],
    { beside: ["methods.open-in-aci"] },
  ),
  fault(
    "refuses a call before detect()",
    patched(`let isReady; shim.detect = () => { isReady = true; return real.detect() };
    shim.dispatchAgent = (params) => (isReady ? real.dispatchAgent(params) : Promise.reject(new Error("Call detect() first")))`),
    ["methods.without-detect"],
    { beside: ["methods.results"] },
  ),
  fault(
    "rejects when commerce is off",
    patched(
      "shim.requestCheckout = async (params) => { const result = await real.requestCheckout(params); if (result.error) throw new Error(result.error); return result }",
    ),
    ["methods.checkout-outcomes"],
    { beside: ["methods.results"] },
  ),
  fault(
    "rejects with a plain object",
    onError("handoffToComputer", "throw { code: error.code, message: error.message }"),
    ["errors.code"],
  ),
  fault(
    "gives the code as a string",
    onError("saveArtifact", "error.code = String(error.code); throw error"),
    ["errors.code", "degrading.with-extension"],
    { errs: ["errors.invalid-params"] },
  ),
  fault(
    "throws at once on missing params",
    patched("shim.dispatchAgent = ({ ...params }) => real.dispatchAgent(params)"),
    ["errors.invalid-params"],
    { beside: ["errors.code"] },
  ),
];
