import type { Requirement } from "./requirement.js";

export const webhooksRequirements: Requirement[] = [];
