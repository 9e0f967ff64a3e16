import "../support/one-browser.js";
import { proveVariants } from "../support/faults.js";
import { runAgainst } from "../support/view/host.js";
import { inHost, onRequest } from "../support/view/tampers.js";

const modalMiniApp = inHost(({ wrap, View, element }) =>
  wrap(View, "serve", async (serve, method, params) => {
    const result = await serve(method, params);
    if (!result?.opened) return result;
    document.body.append(element("div", { role: "dialog" }, "Conformance Probe, in a mini-app"));
    return new Promise((resolve) => setTimeout(resolve, 500, result));
  }),
);

const hidesRemovedView = inHost(({ wrap, View }) =>
  wrap(View, "remove", function () {
    this.prompts.declineFor(this);
    this.frame.hidden = true;
  }),
);

const printsParams = onRequest("save|dispatch|handoff", (params, { next }) => {
  const answer = next();
  document.querySelector("dialog")?.append(JSON.stringify(params));
  return answer;
});

proveVariants("what a View host shows", [
  {
    name: "opens its mini-app in a dialog, and only then replies",
    run: () => runAgainst([modalMiniApp], { only: ["view.open-in-aci.result"] }),
  },
  {
    name: "prints every param in its prompt",
    run: () => runAgainst([printsParams], { only: ["view.isolation.extra-params"] }),
  },
  {
    name: "hides a removed View's frame",
    // With this seed, a sequence ends in a removal.
    run: () =>
      runAgainst([hidesRemovedView], { only: ["view.prompt.sequences"], seed: 2, driver: undefined }),
  },
]);
