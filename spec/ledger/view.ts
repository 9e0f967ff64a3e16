import type { Requirement } from "./requirement.js";

export const viewRequirements: Requirement[] = [];
