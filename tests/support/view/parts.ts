// Bundled for the browser: the parts of the reference host's two pages, for a tamper to wrap.
export { RpcFailure } from "../../../reference/mcp/failure.js";
export { Bridge } from "../../../reference/view/page/bridge.js";
export { Checkout } from "../../../reference/view/page/checkout.js";
export { element } from "../../../reference/view/page/dom.js";
export { ADVERTISEMENT, Extension } from "../../../reference/view/page/extension.js";
export { Prompts } from "../../../reference/view/page/prompts.js";
export { startPage } from "../../../reference/view/page/start.js";
export { View } from "../../../reference/view/page/view.js";
export { Workspace } from "../../../reference/view/page/workspace.js";
export { contentPolicy } from "../../../reference/view/sandbox/policy.js";
export { SandboxProxy } from "../../../reference/view/sandbox/proxy.js";

/** Replaces a method. The replacement gets the original, bound, and then the arguments. */
export function wrap(owner, name, replacement) {
  const original = owner.prototype[name];
  if (!original) throw new Error(`${name} is no method of the reference host.`);
  owner.prototype[name] = function (...args) {
    return replacement.call(this, original.bind(this), ...args);
  };
}
