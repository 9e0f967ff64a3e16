import { type EdgeChanges, runAgainstEdge } from "../../support/edge.js";
import type { Tamper } from "../../support/tamper.js";

/** `fails` is written without `events.`, and `*` stands for both servers. Its sections are the scope. */
export function fault(name, fails: string[], changes: Tamper | EdgeChanges, errs: string[] = []) {
  const inClass = (id) => `events.${id.replace(/^\*/, "{agents,bot}")}`;
  return {
    name,
    fails: fails.map(inClass),
    errs: errs.map(inClass),
    scope: [...fails, ...errs].map((id) => `events.*.${id.split(".")[1]}`),
    run: (only) =>
      runAgainstEdge(typeof changes === "function" ? { tampers: [changes] } : changes, {
        class: ["events"],
        only,
      }),
  };
}
