import { fault } from "../../support/view/host.js";
import { onDialog } from "../../support/view/tampers.js";

const TEXT = { scope: ["*.prompt-text", "*.full-prompt", "prompt.names-app"] };

export const faults = [
  fault(
    "does not name the app",
    onDialog((dialog) => dialog.querySelector("strong")?.replaceChildren("An app")),
    "prompt.names-app",
    TEXT,
  ),
  fault(
    "leaves out the MIME type",
    onDialog((dialog) => {
      const wish = dialog.querySelector("p").lastChild;
      wish.data = wish.data.replace(/\(.*\)/, "");
    }),
    "save-artifact.prompt-text",
    TEXT,
  ),
  fault(
    "drops the last character of a long task",
    onDialog((dialog) => {
      const quote = dialog.querySelector("blockquote");
      quote?.replaceChildren(quote.textContent.slice(0, 19_999));
    }),
    "dispatch-agent.full-prompt",
    { scope: "all" },
  ),
  fault(
    "cuts off a long task by its style",
    onDialog((dialog) => dialog.querySelector("blockquote")?.setAttribute("style", "overflow: hidden")),
    "dispatch-agent.full-prompt",
  ),
  fault(
    "does not say what a handoff is",
    onDialog((dialog) => {
      if (dialog.ariaLabel === "Hand over?")
        dialog.replaceChildren(dialog.querySelector("strong"), " asks.", dialog.lastChild);
    }),
    "handoff.prompt-text",
    TEXT,
  ),
  fault(
    "writes the task as HTML",
    onDialog((dialog) => {
      for (const quote of dialog.querySelectorAll("blockquote")) quote.innerHTML = quote.textContent;
    }),
    "prompt.markup",
    TEXT,
  ),
];
