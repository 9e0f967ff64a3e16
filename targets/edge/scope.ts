import type { CheckContext } from "../../runner/check.js";

/** The life of one check, or of an experiment that several checks share. */
export type Scope = Pick<CheckContext, "settings" | "signal" | "record" | "defer" | "onFailure">;
