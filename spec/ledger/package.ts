import type { Requirement } from "./requirement.js";

export const packageRequirements: Requirement[] = [];
