import type { Requirement } from "./requirement.js";

export const internalRequirements: Requirement[] = [];
