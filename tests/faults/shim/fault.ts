import type { Fault } from "../../support/faults.js";
import { checkShim } from "../../support/shim.js";

/** Patterns leave out the class. `beside` are the neighbouring checks, which must still pass. */
export function fault(
  name: string,
  source: string,
  fails: string[],
  { beside = [], errs = [], ...options } = {},
): Fault {
  const inClass = (patterns) => patterns.map((pattern) => `shim.${pattern}`);
  return {
    name,
    fails: inClass(fails),
    errs: inClass(errs),
    scope: inClass([...beside, ...errs]),
    run: (only) => checkShim(source, { ...options, only }),
  };
}
