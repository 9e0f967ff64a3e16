import type { Command } from "commander";
import { registerRun } from "./run.js";
import { registerServe } from "./serve.js";

// A command imports what it needs inside its action, so that `--help` loads almost nothing.
export const COMMANDS: ((program: Command) => void)[] = [registerRun, registerServe];
