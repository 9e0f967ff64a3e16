import { packagePath } from "../../support/package-files.js";
import type { Stand } from "../stand.js";

/** The shim is a file, so there is nothing to start. */
export async function startStand(): Promise<Stand> {
  return {
    options: { shim: packagePath("dist", "browser", "allternit-ext.js") },
    env: {},
    close: async () => {},
  };
}
