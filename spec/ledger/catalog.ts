import type { Requirement } from "./requirement.js";

export const catalogRequirements: Requirement[] = [];
