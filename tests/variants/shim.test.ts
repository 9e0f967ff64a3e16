import "../support/one-browser.js";
import { readFileSync } from "node:fs";
import { run } from "../../library/run.js";
import { proveVariants } from "../support/faults.js";
import { checkShim, REFERENCE_SHIM } from "../support/shim.js";

const read = (name) => readFileSync(new URL(`shims/${name}.txt`, import.meta.url), "utf8");
const savedOnWindows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
const only = ["shim.load"];

proveVariants("shims", [
  { name: "the reference", run: () => run({ reference: true, class: ["shim"] }) },
  {
    name: "numeric ids, no overhearing, only the bare reply",
    warns: ["shim.bridge.ids", "shim.detect.wrapped-reply"],
    run: () => checkShim(read("numbered")),
  },
  {
    name: "a class that asks as it loads, reads only the wrapped reply and validates, with a closing script tag",
    warns: ["shim.detect.bare-reply"],
    run: () => checkShim(read("eager-class")),
  },
  {
    name: "exactly 3,072 bytes, saved with a BOM and CRLF",
    run: () => checkShim(savedOnWindows(REFERENCE_SHIM.padEnd(3072, "\n")), { only }),
  },
  {
    name: "tries eval, and does without",
    run: () => checkShim(`try { eval("1") } catch {}\n${REFERENCE_SHIM}// No final line break`, { only }),
  },
]);
