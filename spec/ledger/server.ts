import type { Requirement } from "./requirement.js";

export const serverRequirements: Requirement[] = [];
