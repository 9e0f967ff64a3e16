import type { Requirement } from "./requirement.js";

export const shimRequirements: Requirement[] = [];
