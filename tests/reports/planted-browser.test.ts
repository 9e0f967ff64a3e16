import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { browserAsset } from "../../support/package-files.js";
import { scratchFolder } from "../support/cli.js";
import { expectCleanOutputs, poisonFor } from "./planted-run.js";

const env = { ALLTERNIT_TOKEN: "Zx81Qm4Lp0Vt7Rk2Nb5Hs9Jd3Wf6Yc1A" };
const POISON = JSON.stringify(poisonFor(env)).replaceAll("<", "\\u003c");

test("what a shim sends, throws and answers is inert or absent in every output", async () => {
  const shim = join(scratchFolder(), "shim.js");
  const misbehaviour = `
    window.allternit = { ...window.allternit, version: ${POISON}, supports() { throw new Error(${POISON}); } };
    parent.postMessage({ jsonrpc: "2.0", id: ${POISON}, method: ${POISON}, params: { [${POISON}]: ${POISON} } }, "*");
    console.error(${POISON});
    throw new Error(${POISON});`;
  writeFileSync(shim, `${browserAsset("allternit-ext.js")};${misbehaviour}`);
  await expectCleanOutputs({ options: { shim, only: ["shim.load", "shim.version", "shim.supports"] }, env }, [
    "shim",
  ]);
});
